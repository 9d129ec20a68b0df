//! A pack's words with `{slots}` in them, which are filled in when their values are known.

use crate::words::capitalised;

#[derive(Clone, Copy)]
pub struct Template<'a>(pub &'a str);

struct Slot<'a> {
    before: &'a str,
    name: &'a str,
    after: &'a str,
}

impl<'a> Slot<'a> {
    fn first_in(text: &'a str) -> Option<Self> {
        let (before, open) = text.split_once('{')?;
        let (name, after) = open.split_once('}')?;
        Some(Self { before, name, after })
    }
}

impl<'a> Template<'a> {
    fn slots(self) -> impl Iterator<Item = Slot<'a>> {
        std::iter::successors(Slot::first_in(self.0), |slot| Slot::first_in(slot.after))
    }

    pub fn has_slots(self) -> bool {
        self.slots().next().is_some()
    }

    pub fn asks_for_any(self, names: &[&str]) -> bool {
        self.slots().any(|slot| names.contains(&slot.name))
    }

    /// Whether it is a sentence whose first word is yet to be rolled, and so to be given a capital.
    pub fn opens_with_a_call(self) -> bool {
        self.0.starts_with("[[") && self.0.ends_with('.')
    }

    /// A slot with no value is left as it is. One that starts a sentence gets a capital.
    pub fn filled(self, value_of: impl FnMut(&str) -> Option<String>) -> String {
        self.fill(value_of, capitalised)
    }

    /// The same, for what is no sentence.
    pub fn filled_as_it_is(self, value_of: impl FnMut(&str) -> Option<String>) -> String {
        self.fill(value_of, str::to_owned)
    }

    fn fill(
        self,
        mut value_of: impl FnMut(&str) -> Option<String>,
        at_a_start: fn(&str) -> String,
    ) -> String {
        let mut filled = String::new();
        let mut rest = self.0;
        for Slot { before, name, after } in self.slots() {
            filled.push_str(before);
            let so_far = filled.trim_end_matches(['"', ' ']);
            let starts_a_sentence = so_far.is_empty() || so_far.ends_with(['.', '!', '?']);
            filled.push_str(&match value_of(name) {
                Some(value) if starts_a_sentence => at_a_start(&value),
                Some(value) => value,
                None => format!("{{{name}}}"),
            });
            rest = after;
        }
        filled + rest
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn slots_are_filled_or_left() {
        let template = Template("{they} went {way}. {they} stayed.");
        assert!(template.asks_for_any(&["way"]) && !template.asks_for_any(&["went"]));
        let filled = template.filled(|slot| (slot == "they").then(|| "the rats".into()));
        assert_eq!(filled, "The rats went {way}. The rats stayed.");
    }
}
