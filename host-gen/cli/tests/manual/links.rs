//! Links within the repository.

use crate::page::{Page, repository};

/// The name that GitHub gives a heading.
fn anchor(heading: &str) -> String {
    let is_kept = |it: &char| it.is_alphanumeric() || "-_ ".contains(*it);
    String::from_iter(heading.chars().filter(is_kept)).to_lowercase().replace(' ', "-")
}

fn resolves(page: &Page, link: &str) -> bool {
    let (file, heading) = link.split_once('#').unwrap_or((link, ""));
    let path = if file.is_empty() { page.path.clone() } else { page.path.with_file_name(file) };
    path.exists()
        && (heading.is_empty() || Page::read(&path).headings.iter().any(|it| anchor(it) == heading))
}

#[test]
fn every_link_leads_to_a_file_and_a_heading() {
    let mut broken = Vec::new();
    for page in Page::all() {
        let links = page.links.iter().filter(|it| !it.contains("://") && !resolves(&page, it));
        broken.extend(links.map(|link| format!("{}: {link}", page.path.display())));
    }
    assert!(broken.is_empty(), "{broken:#?}");
}

#[test]
fn the_readme_links_to_every_page() {
    let readme = Page::read(&repository().join("README.md"));
    let linked = Vec::from_iter(readme.links.iter().map(|link| repository().join(link)));
    let mut pages = Vec::from_iter(Page::all().into_iter().map(|page| page.path));
    pages.retain(|path| *path != readme.path && !linked.contains(path));
    assert!(pages.is_empty(), "{pages:#?}");
}
