//! The cells: rows of barred rooms, on corridors that a guardroom watches.

use super::{District, Size};
use crate::dice::Stream;
use crate::generate::layout::{Access, Cell, Door, EAST, Plan, SOUTH, WEST, cell};

pub fn plan(stream: &mut Stream, size: Size) -> Plan {
    let mut plan = Plan::of(District::Cells);
    let wings: &[Cell] = match stream.between(0, size * 2) {
        2 | 3 => &[EAST, SOUTH],
        4 => &[EAST, WEST],
        _ => &[EAST],
    };
    let radius = if wings.len() == 2 && stream.percent(50) { 2 } else { 1 };
    let sides = if radius == 2 { 8 } else { stream.pick(&[4, 4, 8]) };
    let guardroom =
        plan.rotunda("cell guardroom", cell(0, 0).centre(), sides, f64::from(radius) + 0.5);
    plan.admit(guardroom, Access::Sides);
    for wind in wings {
        // Two wings at an angle have cells only on their outer sides, which would otherwise
        // collide.
        let banks = match wings {
            [_, SOUTH] => vec![if *wind == EAST { -wind.right() } else { wind.right() }],
            [_, _] => vec![SOUTH],
            _ => vec![wind.right(), -wind.right()],
        };
        let count = stream.between(2, 3 + size / 2);
        let first = *wind * (radius + 1);
        let last = *wind * (radius + count * 2 + 2);
        let corridor = plan.corridor((0..count * 2 + 2).map(|step| first + *wind * step));
        plan.door(
            [guardroom, corridor[0]],
            stream.pick(&[Door::Bars, Door::Locked, Door::Plain]),
            first.side(-*wind),
        );
        for (bank, index) in
            banks.iter().flat_map(|bank| (0..count).map(move |index| (*bank, index * 2 + 1)))
        {
            let outside = first + *wind * index;
            let area = (outside + bank).through(outside + bank * 2 + *wind);
            let cell = plan.room("cell", area.outline());
            let mirrored = usize::from(index % 4 == 1);
            plan.door([cell, corridor[index as usize + mirrored]], Door::Bars, area.centre());
        }
        let end = corridor[corridor.len() - 1];
        if wings.len() == 1 || stream.percent(60) {
            let room = plan.rotunda(
                "cell guardroom",
                (last + *wind * 2).centre(),
                stream.pick(&[4, 8]),
                1.5,
            );
            plan.door([room, end], Door::Plain, last.side(*wind));
            plan.admit(room, Access::Sides);
        }
    }
    plan
}
