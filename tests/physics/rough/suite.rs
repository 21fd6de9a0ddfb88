//! Which cases are played, and what becomes of one that fails.

use std::{
    fs,
    hash::{DefaultHasher, Hash, Hasher},
    ops::Range,
    panic::{AssertUnwindSafe, catch_unwind},
    path::{Path, PathBuf},
    sync::{
        Mutex,
        atomic::{AtomicUsize, Ordering::Relaxed},
    },
    thread,
};

use super::{case::Case, generate};

pub const EVERYDAY_SEEDS: Range<u64> = 0..120;

pub enum Source {
    Seed(u64),
    SeedWithAir(u64),
    File(PathBuf),
}

const FINDINGS: &str = "tests/physics/rough/findings";

pub fn generated(seeds: Range<u64>) -> Vec<Source> {
    seeds.map(Source::Seed).collect()
}

/// The same, counting from the first seed that has joints.
pub fn jointed(seeds: Range<u64>) -> Vec<Source> {
    seeds.map(|seed| Source::Seed(generate::FIRST_SEED_WITH_JOINTS + seed)).collect()
}

/// The same, from the first that has soft bodies.
pub fn with_jelly(seeds: Range<u64>) -> Vec<Source> {
    seeds.map(|seed| Source::Seed(generate::FIRST_SEED_WITH_JELLY + seed)).collect()
}

/// The same seeds under an atmosphere.
pub fn with_air(seeds: Vec<Source>) -> Vec<Source> {
    seeds
        .into_iter()
        .filter_map(|source| if let Source::Seed(seed) = source { Some(Source::SeedWithAir(seed)) } else { None })
        .collect()
}

fn findings() -> Vec<Source> {
    let mut files: Vec<PathBuf> = fs::read_dir(FINDINGS).unwrap().map(|entry| entry.unwrap().path()).collect();
    files.retain(|file| file.extension().is_some_and(|extension| extension == "json"));
    files.sort();
    files.into_iter().map(Source::File).collect()
}

/// The findings and these `seeds`, or else only the seeds that `SEEDS` names.
pub fn cases(seeds: Range<u64>) -> Vec<Source> {
    let Ok(text) = std::env::var("SEEDS") else {
        return findings().into_iter().chain(generated(seeds)).collect();
    };
    let range = text.split_once("..").and_then(|(first, end)| Some(first.parse().ok()?..end.parse().ok()?));
    generated(range.expect("SEEDS must be a range, such as 0..10000"))
}

/// Checks each case, on every core. A seed whose check panics is stored among the findings.
pub fn check_all(sources: &[Source], check: impl Fn(&Case) + Sync) {
    assert!(!sources.is_empty(), "there are no cases");
    let failed = failures(sources, Path::new(FINDINGS), check);
    assert!(failed.is_empty(), "these cases failed: {failed:?}");
}

/// The file of each case that fails. That of a seed is written into `findings`.
fn failures(sources: &[Source], findings: &Path, check: impl Fn(&Case) + Sync) -> Vec<PathBuf> {
    let (next, failed) = (AtomicUsize::new(0), Mutex::new(Vec::new()));
    let work = || {
        while let Some(source) = sources.get(next.fetch_add(1, Relaxed)) {
            let case = match source {
                Source::Seed(seed) => generate::case(*seed),
                Source::SeedWithAir(seed) => generate::case_with_air(*seed),
                Source::File(file) => Case::from_json(&fs::read_to_string(file).unwrap()),
            };
            if catch_unwind(AssertUnwindSafe(|| check(&case))).is_err() {
                let file = if let Source::File(file) = source { file.clone() } else { store(&case, findings) };
                eprintln!("that was {}", file.display());
                failed.lock().unwrap().push(file);
            }
        }
    };
    thread::scope(|threads| {
        (0..thread::available_parallelism().map_or(1, usize::from)).for_each(|_| drop(threads.spawn(work)))
    });
    failed.into_inner().unwrap()
}

/// The file is named for its contents, so that the same case is stored once.
fn store(case: &Case, findings: &Path) -> PathBuf {
    let (text, mut hasher) = (case.to_json(), DefaultHasher::new());
    text.hash(&mut hasher);
    let file = findings.join(format!("{:08x}.json", hasher.finish() as u32));
    fs::write(&file, text).unwrap();
    file
}

#[test]
fn a_seed_that_fails_is_stored_and_its_file_fails_too() {
    let (findings, bad) = (Path::new(env!("CARGO_TARGET_TMPDIR")), generate::case(1).to_json());
    let check = |case: &Case| assert!(case.to_json() != bad);
    let files = failures(&generated(0..3), findings, check);
    assert_eq!(files.len(), 1);
    assert_eq!(failures(&[Source::File(files[0].clone())], findings, check), files);
    fs::remove_file(&files[0]).unwrap();
}
