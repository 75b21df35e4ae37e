//! Finding match folders, and remembering what was read of them.
//!
//! A request's id is only ever compared with those of the folders found, and never made a path.

use std::collections::{BTreeMap, VecDeque};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use parking_lot::Mutex;
use torre_arena::MatchIndex;
use torre_game::text::quoted;
use torre_messages::message;

use crate::app::{Code, Refusal, Result};

const DEEPEST: usize = 3;
/// So that naming a whole disk does not hang the page.
const MOST_FOLDERS_SEARCHED: usize = 5000;

/// The matches under a directory. Each is read whole once, and from then on only as it grows.
pub(in crate::app) struct Shelf {
    root: Option<PathBuf>,
    found: Mutex<BTreeMap<String, Arc<Slot>>>,
}

/// A match with a lock of its own, so that reading a large one holds up no other.
#[derive(Default)]
struct Slot {
    path: PathBuf,
    index: Mutex<Option<MatchIndex>>,
    is_unreadable: AtomicBool,
}

impl Shelf {
    pub(in crate::app) fn new(root: Option<PathBuf>) -> Self {
        Self { root, found: Mutex::default() }
    }

    pub(super) fn root(&self) -> Option<&Path> {
        self.root.as_deref()
    }

    /// Looks for matches again, forgets those that are gone, and gives the ids in order.
    pub(super) fn search(&self) -> Vec<String> {
        let folders = self.root().map(find).unwrap_or_default();
        let mut found = self.found.lock();
        let mut before = std::mem::take(&mut *found);
        for (id, path) in folders {
            let slot = before.remove(&id).filter(|slot| slot.path == path);
            found.insert(id, slot.unwrap_or_else(|| Arc::new(Slot { path, ..Slot::default() })));
        }
        found.keys().cloned().collect()
    }

    /// Shows `look` the match with this id, as it stands now.
    pub(super) fn read<T>(
        &self,
        id: &str,
        look: impl FnOnce(&MatchIndex) -> Result<T>,
    ) -> Result<T> {
        let known = || self.found.lock().get(id).cloned().filter(|slot| is_match(&slot.path));
        let slot = known().or_else(|| {
            self.search();
            known()
        });
        let missing = || Refusal::said(Code::NotFound, message!(no_such_match, id = quoted(id)));
        let slot = slot.ok_or_else(missing)?;
        let mut kept = slot.index.lock();
        let index = match &mut *kept {
            Some(index) => index.refresh().map(|()| index),
            unread => MatchIndex::open(&slot.path).map(|index| unread.insert(index)),
        };
        slot.is_unreadable.store(index.is_err(), Ordering::Relaxed);
        let gist = message!(unreadable_match, id = quoted(id));
        look(index.map_err(|error| Refusal::glossed(Code::Unreadable, error, &gist))?)
    }

    /// Reads what is new in every match, so that no page has to wait for that.
    pub(in crate::app) fn read_ahead(&self) {
        for id in self.search() {
            let is_sound = |slot: &Arc<Slot>| !slot.is_unreadable.load(Ordering::Relaxed);
            if self.found.lock().get(&id).is_some_and(is_sound) {
                // Whoever asks for the match is told what is wrong with it.
                let _ = self.read(&id, |_| Ok(()));
            }
        }
    }
}

fn is_match(folder: &Path) -> bool {
    folder.join("match.json").is_file()
}

/// Each match's id, which is its path from `root`, and its folder. Links are not followed.
fn find(root: &Path) -> Vec<(String, PathBuf)> {
    let mut found = Vec::new();
    let mut queue = VecDeque::from([(Vec::new(), root.to_owned())]);
    for _ in 0..MOST_FOLDERS_SEARCHED {
        let Some((names, path)) = queue.pop_front() else { break };
        if is_match(&path) {
            found.push((if names.is_empty() { "match".to_owned() } else { names.join("/") }, path));
        } else if names.len() < DEEPEST {
            let entries = path.read_dir().into_iter().flatten().flatten();
            for entry in entries.filter(|entry| entry.file_type().is_ok_and(|it| it.is_dir())) {
                let name = entry.file_name().to_string_lossy().into_owned();
                queue.push_back(([&names[..], &[name]].concat(), entry.path()));
            }
        }
    }
    found
}
