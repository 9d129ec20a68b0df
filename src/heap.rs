//! Giving freed memory back to the system.

/// The GNU allocator keeps whatever is freed below the top of its heap, and yet takes new memory
/// for any very large block. Others give it back unasked.
pub fn give_back_what_is_free() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    {
        #[expect(unsafe_code, reason = "it takes no pointer, and may be called at any time")]
        unsafe extern "C" {
            safe fn malloc_trim(keep: usize) -> std::ffi::c_int;
        }
        malloc_trim(0);
    }
}
