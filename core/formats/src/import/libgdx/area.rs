//! Where particles are born.

use pyrotick::particles::limits;

use super::Import;
use super::reader::SpawnShape;
use super::scaled::{Scaled, middle, short};
use crate::text::{Table, Value};

impl Import<'_> {
    /// The shape, which is a point if libGDX finds no room in it.
    pub(super) fn shape(&self) -> SpawnShape {
        let is_flat =
            self.emitter.spawn_size.each_ref().map(|side| self.over_cycle(side).peak() == 0.0);
        match self.emitter.shape {
            SpawnShape::Ellipse | SpawnShape::Edge(_) if is_flat.contains(&true) => {
                SpawnShape::Point
            }
            _ if is_flat == [true; 2] => SpawnShape::Point,
            shape => shape,
        }
    }

    pub(super) fn area(&mut self) {
        use SpawnShape::{Edge, Ellipse, Line, Point, Square};
        let (emitter, shape) = (self.emitter, self.shape());
        let reach = if shape == Line { limits::ORBIT.max() } else { limits::LENGTH.max() / 2.0 };
        let mut sides = [0, 1].map(|axis| match shape {
            Point => Scaled::INACTIVE,
            _ => self.within(&self.over_cycle(&emitter.spawn_size[axis]), -reach..=reach),
        });
        let offset = emitter
            .offset
            .each_ref()
            .map(|it| self.within(it, -limits::ORBIT.max()..=limits::ORBIT.max()));
        let mut centre = [middle(offset[0].low), -middle(offset[1].low)];
        let scatter = offset.each_ref().map(|it| it.low[1] - it.low[0]);
        let mut size = sides.each_ref().map(Scaled::peak);
        if shape == Line {
            sides[1] = sides[1].times(-1.0);
            size[1] = -size[1];
        }
        let mut bases = size;

        // A random offset and a shape make one larger shape, which spreads its particles as widely.
        let is_fixed = sides.iter().all(|side| side.constant().is_some());
        let is_level = shape == Line && size.contains(&0.0);
        let is_merged = is_fixed
            && scatter != [0.0; 2]
            && (is_level || matches!(shape, Point | Square | Ellipse));
        if is_merged {
            let weight = if shape == Ellipse { 4.0 / 3.0 } else { 1.0 };
            for axis in 0..2 {
                centre[axis] += if shape == Line { size[axis] / 2.0 } else { 0.0 };
                size[axis] =
                    (size[axis] * size[axis] + weight * scatter[axis] * scatter[axis]).sqrt();
            }
        } else if let Some(axis) = scatter.iter().position(|&width| width > 0.0) {
            self.warn(
                &offset[axis],
                "is not random beside this spawn shape; the middle of its range is used",
            );
        }

        let lengths = Value::from(size.map(|side| short(side.abs())));
        let form = match shape {
            Point if !is_merged => None,
            Line if !is_merged => Some(("polyline", [[0.0; 2], size.map(short)].into())),
            Point | Line | Square => Some(("box", lengths)),
            Ellipse => Some(("ellipse", lengths)),
            // libGDX squeezes a circle, so its places and their directions are even in the angle.
            Edge(_) => {
                bases = [size[0].abs().max(size[1].abs()); 2];
                Some(("ring", short(bases[0] / 2.0).into()))
            }
        };
        if let Some((name, value)) = form {
            let mut area = Table::default();
            area.set(name, value);
            self.set("area", sides[0].at.or(offset[0].at), area);
        }
        self.set_share("area_x_over_time", &sides[0], bases[0]);
        self.set_share("area_y_over_time", &sides[1], bases[1]);
        if let Edge(Some(arc)) = shape {
            self.set("arc", sides[0].at, arc);
        }
        if centre != [0.0; 2] {
            self.set("offset", offset[0].at, centre.map(short));
        }
    }
}
