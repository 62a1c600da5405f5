//! Lists of packed things.

/// Converts each item, to its packed form or from it.
pub fn convert_all<A, B: From<A>>(items: Vec<A>) -> Vec<B> {
    items.into_iter().map(B::from).collect()
}
