//! Rules with parameters, which are written out wherever they are used.

use super::errors::beyond_limit;
use super::limits;
use super::syntax::{Expression, Template};
use crate::diagnostic::{Diagnostic, Span};
use crate::grammar::{Name, RuleId};

/// Where an expression is resolved.
#[derive(Clone, Copy)]
pub struct Scope<'s> {
    /// The rule that it becomes a part of.
    pub rule: RuleId,
    /// Whether it stands within `tight`.
    pub is_tight: bool,
    /// Whether `~` joins its start to what is before it.
    pub is_glued: bool,
    /// The use whose template it is written in, if any.
    within: Option<&'s Use<'s>>,
    /// The expressions around it, once all are written out.
    depth: usize,
    /// Whether it is written out for some use, as a part of the template or of an argument.
    is_copy: bool,
}

/// `template<arguments>`
pub struct Use<'s> {
    template: &'s Template,
    arguments: &'s [Expression],
    /// The use that the arguments are written in, if any.
    outer: Option<&'s Use<'s>>,
}

impl<'s> Scope<'s> {
    /// The scope of a rule's own alternatives.
    pub fn of(rule: RuleId, is_tight: bool) -> Self {
        Self { rule, is_tight, is_glued: false, within: None, depth: 0, is_copy: false }
    }

    /// The same scope, with nothing skipped.
    pub fn tight(self) -> Self {
        Self { is_tight: true, ..self }
    }

    /// The same scope, for an item that `~` joins to the one before, or does not.
    pub fn glued(self, is_glued: bool) -> Self {
        Self { is_glued, ..self }
    }

    /// The scope within the expression at `span`. `written_out` counts the parts of all templates.
    pub fn enter(self, span: Span, written_out: &mut usize) -> Result<Self, Diagnostic> {
        *written_out += usize::from(self.is_copy);
        if self.is_copy && *written_out > limits::EXPANSION {
            let message = "rules with parameters expand too far";
            return Err(beyond_limit(span, message, limits::EXPANSION));
        }
        if self.is_copy && self.depth >= limits::EXPANSION_DEPTH {
            let message = "rules with parameters lie too deep within each other";
            return Err(beyond_limit(span, message, limits::EXPANSION_DEPTH));
        }
        Ok(Self { depth: self.depth + 1, ..self })
    }

    /// What a name stands for if it is a parameter, and the scope in which that is written.
    pub fn argument(self, name: &Name) -> Option<(&'s Expression, Self)> {
        let Use { template, arguments, outer } = self.within?;
        let position = template.parameters.iter().position(|it| it.text == name.text)?;
        Some((&arguments[position], Self { within: *outer, ..self }))
    }

    /// The names of the parameters that can be used here.
    pub fn parameters(self) -> impl Iterator<Item = &'s str> {
        self.within.into_iter().flat_map(|it| &it.template.parameters).map(|it| it.text.as_str())
    }

    /// A use of a template from here, which is written at `span`.
    pub fn apply(
        self,
        template: &'s Template,
        arguments: &'s [Expression],
        span: Span,
    ) -> Result<Use<'s>, Diagnostic> {
        let Template { name, parameters, .. } = template;
        if arguments.len() != parameters.len() {
            let wanted: Vec<_> = parameters.iter().map(|it| it.text.as_str()).collect();
            let message = format!("`{}` needs one item for each parameter", name.text);
            return Err(Diagnostic::at(span, message)
                .label(name.span, "defined here")
                .help(format!("write `{}<{}>`", name.text, wanted.join(", "))));
        }
        let mut uses = std::iter::successors(self.within, |it| it.outer);
        if uses.any(|it| std::ptr::eq(it.template, template)) {
            return Err(Diagnostic::at(span, format!("`{}` expands without end", name.text))
                .note("a rule with parameters is written out where it is used")
                .help("recurse through a rule that has none"));
        }
        Ok(Use { template, arguments, outer: self.within })
    }

    /// The scope of the template of a use from here.
    pub fn inside(self, within: &'s Use<'s>) -> Self {
        Self { within: Some(within), is_copy: true, ..self }
    }
}
