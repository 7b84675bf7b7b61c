//! Diagnostics as text, in rustc's style.

use super::{Diagnostic, FileId, Sources};
use annotate_snippets::{Annotation, AnnotationKind, Group, Level, Renderer, Snippet};

impl Sources {
    /// Shows each diagnostic with its lines of source, and a blank line between two.
    pub fn render(&self, diagnostics: &[Diagnostic]) -> String {
        self.render_with(&Renderer::plain(), diagnostics)
    }

    /// The same as [`render`](Self::render), with a terminal's colours.
    pub fn render_styled(&self, diagnostics: &[Diagnostic]) -> String {
        self.render_with(&Renderer::styled(), diagnostics)
    }

    /// Only the lines of source that a diagnostic points at.
    pub fn render_places(&self, diagnostic: &Diagnostic) -> String {
        let group = Group::with_level(Level::ERROR).elements(self.snippets(diagnostic));
        Renderer::plain().render(&[group])
    }

    fn render_with(&self, renderer: &Renderer, diagnostics: &[Diagnostic]) -> String {
        let render = |diagnostic| renderer.render(&[self.group(diagnostic)]) + "\n";
        diagnostics.iter().map(render).collect::<Vec<_>>().join("\n")
    }

    fn snippets<'a>(
        &'a self,
        diagnostic: &'a Diagnostic,
    ) -> impl Iterator<Item = Snippet<'a, Annotation<'a>>> {
        let mut files: Vec<FileId> = Vec::new();
        for (span, _) in &diagnostic.labels {
            if !files.contains(&span.file) {
                files.push(span.file);
            }
        }
        files.into_iter().map(|file| {
            let labels = diagnostic.labels.iter().enumerate();
            let labels = labels.filter(|(_, (span, _))| span.file == file);
            let annotations = labels.map(|(index, (span, text))| {
                let kind =
                    if index == 0 { AnnotationKind::Primary } else { AnnotationKind::Context };
                kind.span(span.start..span.end)
                    .label(Some(text.as_str()).filter(|text| !text.is_empty()))
            });
            Snippet::source(self.text(file))
                .path(self.path(file).to_string_lossy())
                .annotations(annotations)
        })
    }

    fn group<'a>(&'a self, diagnostic: &'a Diagnostic) -> Group<'a> {
        let level = if diagnostic.is_warning { Level::WARNING } else { Level::ERROR };
        Group::with_title(level.primary_title(&diagnostic.message))
            .elements(self.snippets(diagnostic))
            .elements(diagnostic.notes.iter().map(|note| Level::NOTE.message(note)))
            .elements(diagnostic.help.iter().map(|help| Level::HELP.message(help)))
    }
}
