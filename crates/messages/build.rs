//! Lists the catalogues in `locales/`, and fails the build if one lacks or repeats a message.

use std::collections::BTreeSet;
use std::error::Error;
use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::{env, fs};

use fluent_syntax::ast::Entry;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

fn main() -> Result<()> {
    println!("cargo::rerun-if-changed=locales");
    let folder = Path::new(&env::var("CARGO_MANIFEST_DIR")?).join("locales");
    let mut paths: Vec<PathBuf> = folder.read_dir()?.flatten().map(|entry| entry.path()).collect();
    paths.retain(|path| path.extension().is_some_and(|it| it == "ftl"));
    paths.sort_by_key(|path| (!path.ends_with("en.ftl"), path.clone()));

    let english = ids(&paths[0])?;
    let mut code = String::from("const CATALOGUES: &[(&str, &str)] = &[");
    for path in &paths {
        let language = path.file_stem().unwrap_or_default().to_string_lossy();
        for id in english.difference(&ids(path)?) {
            println!("cargo::error={language}.ftl lacks the message {id}");
        }
        write!(code, "({language:?}, include_str!({:?})),", path.to_string_lossy())?;
    }
    code += "]; #[doc(hidden)] #[expect(non_upper_case_globals)] pub mod ids {";
    for id in &english {
        write!(code, "pub const {id}: &str = {id:?};")?;
    }
    write!(code, "pub const ALL: &[&str] = &{:?}; }}", Vec::from_iter(english))?;
    Ok(fs::write(Path::new(&env::var("OUT_DIR")?).join("catalogues.rs"), code)?)
}

fn ids(path: &Path) -> Result<BTreeSet<String>> {
    let resource = fluent_syntax::parser::parse(fs::read_to_string(path)?);
    let resource = resource.map_err(|(_, errors)| format!("{}: {errors:?}", path.display()))?;
    let id = |entry| if let Entry::Message(it) = entry { Some(it.id.name) } else { None };
    let mut ids = BTreeSet::new();
    for id in resource.body.into_iter().filter_map(id) {
        if let Some(twice) = ids.replace(id) {
            println!("cargo::error={} has the message {twice} twice", path.display());
        }
    }
    Ok(ids)
}
