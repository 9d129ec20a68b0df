//! What a stretch of a level is to be:
//! which districts it has, which it lacks, and how grand each is.

use super::grid::{Cell, cell};
use super::idea::Idea;
use crate::dice::Stream;
use crate::dungeon::{Level, TrickKind};
use crate::generate::districts::District::{
    self, Caverns, Cells, Crypts, Halls, Rotunda, Temple, Warren,
};
use crate::generate::districts::{Centre, Scheme, Size};
use crate::generate::theme::Palette;
use crate::tables::Amount;

/// Something to be sited: one district, or several on one avenue.
pub struct Commission {
    pub schemes: Vec<Scheme>,
    pub size: Size,
}

impl Commission {
    pub fn of(scheme: Scheme, size: Size) -> Self {
        Self { schemes: vec![scheme], size }
    }

    pub fn has_a_centre(&self) -> bool {
        self.schemes.iter().any(|scheme| matches!(scheme, Scheme::Centre(..)))
    }
}

/// What sets a level apart.
pub struct Character<'a> {
    pub palette: &'a Palette,
    /// The district that it is known by.
    /// Neighbouring levels differ in it, save that a lake always brings crypts.
    pub signature: District,
    pub special: Option<District>,
    pub centre: Option<Scheme>,
    pub idea: Option<Idea>,
    /// Whether caves burst in and later walls go up, which only a plan can tell of.
    pub is_altered: bool,
    /// How each kind of district that it may have is built here.
    pub schemes: Vec<Scheme>,
    /// The tricks that are built like districts.
    pub works: Vec<TrickKind>,
    /// The corner of the ground to be built on; the rest of the sheet is to its south-east.
    pub from: Cell,
}

impl<'a> Character<'a> {
    pub fn of(seed: &str, palette: &'a Palette, level: &Level, works: Vec<TrickKind>) -> Self {
        let is_aside = *level.id != level.depth.to_string();
        let mut stream =
            Stream::new(seed, &format!("character/{}", if is_aside { &level.id } else { "" }));
        let depth = level.depth as usize;
        // Each plan comes round once in three levels, and no two keep step.
        let in_turn = |kind: &District| stream.shuffled(Scheme::rota(*kind))[depth % 3];
        let mut schemes: Vec<Scheme> = palette.districts.iter().filter_map(in_turn).collect();
        let courts =
            schemes.extract_if(.., |scheme| matches!(scheme, Scheme::Court(_))).collect::<Vec<_>>();
        schemes.extend(courts.first());
        let is_built = |kind: &District| schemes.iter().any(|it| it.district() == *kind);
        let mut signatures = stream.shuffled(palette.districts.iter().copied());
        signatures.rotate_left(depth % palette.districts.len());
        signatures.retain(|kind| {
            is_built(kind) && *kind != Cells && (*kind != Caverns || palette.caves >= Amount::Some)
        });
        // About one level in two has a special area, and every offshoot.
        let blanks = if level.offshoot { 0 } else { palette.specials.len().max(4) - 1 };
        let specials = palette.specials.iter().copied().map(Some);
        let specials = stream.shuffled(specials.chain(std::iter::repeat_n(None, blanks)));
        let special = specials.get(depth % specials.len().max(1)).copied().flatten();
        let signature = match special {
            _ if palette.caves == Amount::Many => Caverns,
            Some(District::Lake) if palette.districts.contains(&Crypts) => Crypts,
            _ => signatures.first().copied().unwrap_or(Warren),
        };
        let centre = stream.shuffled(Centre::ALL)[depth % Centre::ALL.len()];
        let mut formal = stream.shuffled([Halls, Rotunda, Temple]);
        formal.sort_by_key(|kind| (!palette.districts.contains(kind), is_built(kind)));
        let centre = palette.has_heights.then_some(Scheme::Centre(centre, formal[0]));
        Self {
            palette,
            signature,
            special,
            centre,
            idea: None,
            is_altered: false,
            schemes,
            works,
            from: cell(0, 0),
        }
    }

    fn scheme_of(&self, kind: District) -> Option<Scheme> {
        self.schemes.iter().copied().find(|scheme| scheme.district() == kind)
    }

    /// What a gap may be filled with: a plan that it has not got.
    pub fn fillers(&self) -> Vec<Scheme> {
        let is_a_court = |scheme: &Scheme| matches!(scheme, Scheme::Court(_));
        let mut fillers = vec![Scheme::Towers, Scheme::Streets];
        fillers.extend((!self.schemes.iter().any(is_a_court)).then_some(Scheme::Court(Warren)));
        fillers.retain(|scheme| !self.schemes.contains(scheme));

        fillers.retain(|scheme| self.palette.districts.contains(&scheme.district()));
        fillers
    }

    /// The commissions for an area of `squares`, the most important first.
    /// The last few are for any gaps.
    pub fn commissions(
        &self,
        stream: &mut Stream,
        squares: i32,
        signature: District,
        special: Option<District>,
    ) -> Vec<Commission> {
        let grandest = match squares {
            ..700 => 0,
            700..1300 => 1,
            _ => 2,
        };
        let chief = self.scheme_of(signature).unwrap_or(Scheme::Usual(signature));
        let is_common = |it: &Scheme| [Caverns, Warren, signature].contains(&it.district());
        let mut schemes = stream.shuffled(self.schemes.iter().copied().filter(|it| !is_common(it)));
        let caves = match self.palette.caves {
            _ if special.is_some_and(District::is_natural) => 0,
            Amount::Few => 30,
            _ => 75,
        };
        for (common, chance) in [(Caverns, caves), (Warren, 92)] {
            let scheme = self.scheme_of(common).filter(|_| common != signature);
            if let Some(scheme) = scheme.filter(|_| stream.percent(chance)) {
                schemes.insert(stream.index(2).min(schemes.len()), scheme);
            }
        }
        schemes.insert(0, chief);
        schemes.sort_by_key(|scheme| scheme.district() == Cells);

        let mut wanted: Vec<Vec<Scheme>> = schemes.iter().map(|scheme| vec![*scheme]).collect();
        if grandest == 0 {
            // On a scrap of paper the warren is what makes a level of it.
            wanted.insert(stream.index(2), vec![Scheme::Usual(Warren)]);
        } else if self.palette.caves == Amount::Many {
            wanted.insert(1, vec![chief]);
            wanted.insert(wanted.len().min(3), vec![chief]);
        } else if signature == Caverns {
            wanted.insert(wanted.len().min(4), vec![chief]);
        }
        wanted.splice(..0, special.map(|special| vec![Scheme::Usual(special)]));
        if let Some(centre) =
            self.centre.filter(|_| grandest == 2 && special != Some(District::Lake))
        {
            wanted.insert(0, vec![centre]);
            let avenue = avenue(&schemes, centre);
            if avenue.len() > 1 {
                wanted.retain(|one| one[0] == centre || !avenue.contains(&one[0]));
                wanted.insert(0, avenue);
            }
        }
        let sized = |schemes: Vec<Scheme>| {
            let is_lesser = matches!(schemes[..], [one] if one != chief && Some(one) != self.centre)
                && !schemes[0].district().is_special();
            Commission {
                schemes,
                size: (grandest - stream.between(0, i32::from(is_lesser))).max(0),
            }
        };
        let mut all: Vec<Commission> = wanted.into_iter().map(sized).collect();
        let fillers = stream.shuffled(self.fillers()).into_iter().take(2);
        all.extend(fillers.map(|scheme| Commission::of(scheme, grandest.min(1))));
        all
    }
}

/// The centre, with those of some `schemes` that can stand on an avenue to its north and south.
fn avenue(schemes: &[Scheme], centre: Scheme) -> Vec<Scheme> {
    let found = |wanted: &[Scheme]| schemes.iter().copied().find(|it| wanted.contains(it));
    let temple = found(&[Scheme::Usual(Temple), Scheme::Hypostyle]);
    let halls = found(&[Scheme::Usual(Halls)]);
    let order =
        if temple.is_some() { [temple, Some(centre), halls] } else { [halls, Some(centre), None] };
    order.into_iter().flatten().collect()
}
