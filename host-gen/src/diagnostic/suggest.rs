//! The name that a wrong one was meant to be.

use super::Diagnostic;

/// Comparing takes the product of two lengths.
const LONGEST_COMPARED: usize = 64;

impl Diagnostic {
    /// Offers the [`nearest`] candidate in place of any other help, if there is one.
    pub fn suggest<'a>(self, name: &str, candidates: impl IntoIterator<Item = &'a str>) -> Self {
        self.help_if(nearest(name, candidates).map(|other| format!("did you mean `{other}`?")))
    }
}

/// The candidate that `name` is likeliest to be a slip for, if one is close. Letter case is no
/// distance.
pub fn nearest<'a>(name: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let lower_case = name.to_ascii_lowercase();
    // Any two names of one letter are as close as each other.
    let tolerance = (name.len() / 3).max(usize::from(name.len() > 1));
    let (distance, other) = candidates
        .into_iter()
        .filter(|&other| other != name && other.len() <= LONGEST_COMPARED)
        .filter(|other| other.len().abs_diff(name.len()) <= tolerance)
        .map(|other| (strsim::osa_distance(&lower_case, &other.to_ascii_lowercase()), other))
        .min_by_key(|&(distance, _)| distance)?;
    (distance <= tolerance).then_some(other)
}
