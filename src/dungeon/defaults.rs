//! What is left out of the JSON.

pub fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}
