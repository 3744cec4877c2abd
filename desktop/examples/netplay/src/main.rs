//! Rollback netplay on ggrs, with the built-in shooter. It fails unless both of its parts agree.

mod game;
mod peers;
mod socket;
mod sync_test;

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

fn main() -> Result<()> {
    peers::run()?;
    sync_test::run()
}
