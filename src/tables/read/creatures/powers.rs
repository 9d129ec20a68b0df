//! A creature's named powers and attacks, cut down to go in its stat line.

/// In letters: of one that is given whole, and of all that are.
const LONGEST: usize = 260;
const ROOM: usize = 520;
const MOST: usize = 16;

#[derive(Clone)]
pub struct Power {
    pub name: String,
    pub text: String,
}

impl Power {
    /// "Scimitar +4 to hit, 5 (1d6+2) slashing damage", if it is an attack.
    fn as_an_attack(&self) -> Option<String> {
        let after_its_reach =
            || self.text.split_once("ft. ").filter(|it| it.0.contains("Attack Roll"));
        let (roll, hit) = self.text.split_once("Hit:").or_else(after_its_reach)?;
        let bonus = roll.split([' ', ',']).find(|word| word.starts_with(['+', '-', '−']))?;
        let hit = hit.trim().trim_end_matches('.');
        let hit = if hit.len() <= LONGEST { hit } else { hit.split(". ").next()? };
        Some(format!("{} {bonus} to hit, {hit}", self.name))
    }

    /// Its attacks first. Once the line is long, the rest are only named.
    pub fn in_brief(all: &[Self]) -> Vec<String> {
        let all = &all[..all.len().min(MOST)];
        let mut brief: Vec<String> = all.iter().filter_map(Self::as_an_attack).collect();
        let mut others: Vec<&Self> = all.iter().filter(|it| it.as_an_attack().is_none()).collect();
        others.sort_by_key(|power| power.text.len());
        for Self { name, text } in others {
            let used: usize = brief.iter().map(String::len).sum();
            let fits = !text.is_empty() && text.len() <= LONGEST && used + text.len() <= ROOM;
            brief.push(match fits {
                true => format!("{name}: {}", text.trim_end_matches('.')),
                false => name.clone(),
            });
        }
        brief
    }
}
