//! Work on every core, where there are threads.

/// Does some work for each item. The results keep the items' order.
pub fn each<T: Send, R: Send>(items: Vec<T>, work: impl Fn(T) -> R + Sync + Send) -> Vec<R> {
    #[cfg(feature = "cli")]
    use rayon::prelude::*;
    #[cfg(feature = "cli")]
    let items = items.into_par_iter();
    #[cfg(not(feature = "cli"))]
    let items = items.into_iter();
    items.map(work).collect()
}
