//! How the rows of a frame are shared among threads.

use std::time::Duration;

/// Bands of rows that follow the work: an effect seldom fills its frame evenly.
#[derive(Debug)]
pub(crate) struct Bands {
    /// Each band's top, and then the last one's bottom, as shares of the height.
    edges: Vec<f32>,
}

impl Bands {
    pub(crate) fn even(count: usize) -> Self {
        Self { edges: (0..=count).map(|edge| edge as f32 / count as f32).collect() }
    }

    /// The first row of each band of a frame of that height, and its number of rows.
    pub(crate) fn rows(&self, height: usize) -> impl Iterator<Item = (usize, usize)> {
        let row = move |edge: f32| ((edge * height as f32).round() as usize).min(height);
        self.edges.windows(2).map(move |edges| (row(edges[0]), row(edges[1]) - row(edges[0])))
    }

    /// Moves the edges towards where each band would have taken the same time. Half way is enough,
    /// as the work within a band is uneven too.
    pub(crate) fn balance(&mut self, times: &[Duration]) {
        let times: Vec<_> = times.iter().map(|time| time.as_secs_f32().max(1e-6)).collect();
        let (old, fair) = (self.edges.clone(), times.iter().sum::<f32>() / times.len() as f32);
        for edge in 1..times.len() {
            let (mut band, mut time) = (0, fair * edge as f32);
            while band + 1 < times.len() && time > times[band] {
                (band, time) = (band + 1, time - times[band]);
            }
            let even = old[band] + (old[band + 1] - old[band]) * (time / times[band]).min(1.0);
            self.edges[edge] = old[edge].midpoint(even).clamp(self.edges[edge - 1], 1.0);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn bands_come_to_share_the_work_evenly() {
        // All the work lies in rows 300 to 420, so each of three bands should get 40 of those.
        let work = |(first, rows): (usize, usize)| {
            (first..first + rows).filter(|row| (300..420).contains(row)).count()
        };
        let mut bands = Bands::even(3);
        for _ in 0..40 {
            let times: Vec<_> =
                bands.rows(720).map(|band| Duration::from_millis(work(band) as u64)).collect();
            bands.balance(&times);
            assert_eq!(bands.rows(720).map(|(_, rows)| rows).sum::<usize>(), 720);
        }
        let shares: Vec<_> = bands.rows(720).map(work).collect();
        assert!(shares.iter().all(|share| share.abs_diff(40) <= 4), "{shares:?}");
    }
}
