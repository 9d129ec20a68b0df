//! Work on every core, where there are threads.

/// Does some work for each item. The results keep the items' order.
/// Never call it to fill a `OnceLock`, or with any other lock that its work might want.
pub fn each<T: Send, R: Send>(items: Vec<T>, work: impl Fn(T) -> R + Sync + Send) -> Vec<R> {
    #[cfg(feature = "cli")]
    if rayon::current_num_threads() > 1 {
        use rayon::prelude::*;
        return items.into_par_iter().map(work).collect();
    }
    items.into_iter().map(work).collect()
}

/// The same, by a caller that holds a lock. A thread of the pool takes up other
/// work while it waits, and that work may want the lock; so these have threads of their own.
pub fn each_under_a_lock<T: Send, R: Send>(items: Vec<T>, work: impl Fn(T) -> R + Sync) -> Vec<R> {
    if cfg!(not(feature = "cli")) {
        return items.into_iter().map(work).collect();
    }
    let cores = std::thread::available_parallelism().map_or(1, usize::from).min(items.len());
    let queue = std::sync::Mutex::new(items.into_iter().enumerate());
    let next = || queue.lock().ok()?.next();
    let do_a_share = || Vec::from_iter(std::iter::from_fn(next).map(|(at, item)| (at, work(item))));
    let mut results = std::thread::scope(|scope| {
        let helpers: Vec<_> = (1..cores).map(|_| scope.spawn(do_a_share)).collect();
        let mut results = do_a_share();
        for helper in helpers {
            results.extend(helper.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
        }
        results
    });
    results.sort_by_key(|(at, _)| *at);
    results.into_iter().map(|(_, result)| result).collect()
}

/// Gives `user` the result of some work for each item, which another thread keeps a step ahead
/// with.
/// On all the cores, each would keep its own heap for it.
pub fn a_step_ahead<T: Send, R: Send, Done>(
    items: Vec<T>,
    work: impl FnMut(T) -> R + Send,
    user: impl FnOnce(&mut dyn Iterator<Item = R>) -> Done,
) -> Done {
    let mut results = items.into_iter().map(work);
    if cfg!(not(feature = "cli")) {
        return user(&mut results);
    }
    let (send, receive) = std::sync::mpsc::sync_channel(0);
    std::thread::scope(|scope| {
        scope.spawn(move || results.try_for_each(|result| send.send(result).ok()));
        user(&mut receive.into_iter())
    })
}
