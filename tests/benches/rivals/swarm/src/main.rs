//! The "swarm" workload: only finds the overlaps of 4 px boxes with 24 px boxes.
//!
//! Usage: swarm broccoli|all-pairs BULLETS TARGETS WIDTH HEIGHT. Prints ns per bullet per tick, and
//! how many bullets overlap a target at the start.

use std::time::Instant;

use broccoli::axgeom::Rect;

struct Xorshift(u32);

impl Xorshift {
    fn unit(&mut self) -> f32 {
        self.0 ^= self.0 << 13;
        self.0 ^= self.0 >> 17;
        self.0 ^= self.0 << 5;
        (self.0 >> 8) as f32 / (1 << 24) as f32
    }
}

/// x, y, and their steps.
type Bullet = [f32; 4];

fn square(x: f32, y: f32, half: f32) -> Rect<f32> {
    Rect::new(x - half, x + half, y - half, y + half)
}

fn broccoli(targets: &mut [Rect<f32>], bullets: &[Bullet], hits: &mut [bool]) {
    let mut tree = broccoli::Tree::new(targets);
    for (&[x, y, ..], hit) in bullets.iter().zip(hits) {
        let mut bounds = square(x, y, 2.0);
        tree.find_all_intersect_rect(broccoli::aabb::pin::AabbPin::new(&mut bounds), |_, _| {
            *hit = true
        });
    }
}

/// A block of bullets at a time against each target, so that the compiler keeps the block in vectors.
fn all_pairs(targets: &mut [Rect<f32>], bullets: &[Bullet], hits: &mut [bool]) {
    const BLOCK: usize = 32;
    for (bullets, hits) in bullets.chunks(BLOCK).zip(hits.chunks_mut(BLOCK)) {
        let (mut xs, mut ys, mut found) = ([0.0; BLOCK], [0.0; BLOCK], [0_i32; BLOCK]);
        for (at, bullet) in bullets.iter().enumerate() {
            (xs[at], ys[at]) = (bullet[0], bullet[1]);
        }
        for Rect { x, y } in &*targets {
            let [left, right, top, bottom] =
                [x.start - 2.0, x.end + 2.0, y.start - 2.0, y.end + 2.0];
            for at in 0..BLOCK {
                let across = (left <= xs[at]) & (xs[at] <= right);
                found[at] |= -i32::from(across & (top <= ys[at]) & (ys[at] <= bottom));
            }
        }
        hits.iter_mut().zip(found).for_each(|(hit, found)| *hit = found != 0);
    }
}

fn main() {
    let arguments: Vec<_> = std::env::args().collect();
    let find = if arguments[1] == "broccoli" { broccoli } else { all_pairs };
    let [bullets, targets, width, height] =
        [2, 3, 4, 5].map(|at| arguments[at].parse::<f32>().unwrap());
    let mut random = Xorshift(1);
    let mut scatter = || {
        let (x, y) = (random.unit() * width, random.unit() * height);
        let (sin, cos) = (random.unit() * std::f32::consts::TAU).sin_cos();
        [x, y, 2.0 * cos, 2.0 * sin]
    };
    let mut targets: Vec<_> =
        (0..targets as usize).map(|_| scatter()).map(|[x, y, ..]| square(x, y, 12.0)).collect();
    let mut bullets: Vec<_> = (0..bullets as usize).map(|_| scatter()).collect();

    let (mut samples, mut first_hits) = (Vec::new(), None);
    for _ in 0..120 {
        let mut hits = vec![false; bullets.len()];
        let start = Instant::now();
        find(&mut targets, &bullets, &mut hits);
        samples.push(start.elapsed().as_nanos() as f64 / bullets.len() as f64);
        first_hits.get_or_insert(hits.iter().filter(|&&hit| hit).count());
        for (bullet, hit) in bullets.iter_mut().zip(hits) {
            let [x, y, dx, dy] = *bullet;
            let is_inside = (0.0..=width).contains(&x) && (0.0..=height).contains(&y);
            *bullet = if hit || !is_inside { scatter() } else { [x + dx, y + dy, dx, dy] };
        }
    }
    samples.drain(..59);
    samples.sort_by(f64::total_cmp);
    println!("{:.3} {}", samples[30], first_hits.unwrap());
}
