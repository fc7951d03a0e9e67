//! Reads a crate's modules, and follows its names to where they are defined.

use std::{collections::BTreeMap, fs, path::Path};

use syn::{Attribute, Ident, Item, UseTree, Visibility, spanned::Spanned};

/// The segments of a path, which start with `crate` or with the name of another crate.
pub type Name = Vec<String>;

pub struct Crate(pub BTreeMap<Name, Vec<Item>>);

/// Some source on one line.
pub fn text(node: &impl Spanned) -> String {
    let source = node.span().source_text().unwrap_or_default();
    let line = Vec::from_iter(source.split_whitespace()).join(" ");
    line.replace("( ", "(").replace(", )", ")")
}

/// Whether the documentation shows an item of a module that it shows.
pub fn is_shown(visibility: &Visibility, attributes: &[Attribute]) -> bool {
    let is_hidden = attributes.iter().any(|attribute| text(&attribute.meta) == "doc(hidden)");
    matches!(visibility, Visibility::Public(_)) && !is_hidden
}

/// The name, visibility and attributes of an item that defines a name.
pub fn head(item: &Item) -> Option<(&Ident, &Visibility, &[Attribute])> {
    Some(match item {
        Item::Const(item) => (&item.ident, &item.vis, &item.attrs),
        Item::Enum(item) => (&item.ident, &item.vis, &item.attrs),
        Item::Fn(item) => (&item.sig.ident, &item.vis, &item.attrs),
        Item::Mod(item) => (&item.ident, &item.vis, &item.attrs),
        Item::Static(item) => (&item.ident, &item.vis, &item.attrs),
        Item::Struct(item) => (&item.ident, &item.vis, &item.attrs),
        Item::Trait(item) => (&item.ident, &item.vis, &item.attrs),
        Item::Type(item) => (&item.ident, &item.vis, &item.attrs),
        _ => return None,
    })
}

pub fn joined(path: &[String], last: impl ToString) -> Name {
    [path, &[last.to_string()]].concat()
}

/// Each name that a `use` brings in, with its path as it is written. A glob has the name `*`.
pub fn imports(tree: &UseTree, start: &[String]) -> Vec<(String, Name)> {
    let path = |last: &Ident| if last == "self" { start.to_vec() } else { joined(start, last) };
    match tree {
        UseTree::Path(next) => imports(&next.tree, &joined(start, &next.ident)),
        UseTree::Name(own) => vec![(path(&own.ident).pop().unwrap(), path(&own.ident))],
        UseTree::Rename(own) => vec![(own.rename.to_string(), path(&own.ident))],
        UseTree::Glob(_) => vec![("*".to_owned(), start.to_vec())],
        UseTree::Group(group) => group.items.iter().flat_map(|tree| imports(tree, start)).collect(),
    }
}

fn items_in(file: &Path) -> Vec<Item> {
    syn::parse_file(&fs::read_to_string(file).unwrap()).unwrap().items
}

impl Crate {
    pub fn read(source: &Path) -> Self {
        let mut all = Self(BTreeMap::new());
        all.add(vec!["crate".to_owned()], items_in(&source.join("lib.rs")), source);
        all
    }

    fn add(&mut self, module: Name, mut items: Vec<Item>, folder: &Path) {
        for item in &mut items {
            let Item::Mod(inner) = item else { continue };
            let folder = folder.join(inner.ident.to_string());
            let items = match inner.content.take() {
                Some((_, items)) => items,
                None if folder.join("mod.rs").exists() => items_in(&folder.join("mod.rs")),
                None => items_in(&folder.with_extension("rs")),
            };
            self.add(joined(&module, &inner.ident), items, &folder);
        }
        self.0.insert(module, items);
    }

    pub fn item(&self, name: &[String]) -> Option<&Item> {
        let (last, module) = name.split_last()?;
        self.0.get(module)?.iter().find(|item| head(item).is_some_and(|(own, ..)| own == last))
    }

    /// Where a path that is written in a module leads.
    pub fn resolve(&self, module: &[String], path: &[String]) -> Name {
        let step = |at: Name, segment: &String| match segment.as_str() {
            "crate" => vec![segment.clone()],
            "self" => at,
            "super" => at[..at.len() - 1].to_vec(),
            _ if !self.0.contains_key(&at) => joined(&at, segment),
            _ => self.look_up(&at, segment),
        };
        path.iter().fold(module.to_vec(), step)
    }

    /// A name that a module neither defines nor imports is a crate's, or in the prelude.
    fn look_up(&self, module: &Name, name: &String) -> Name {
        if self.item(&joined(module, name)).is_some() {
            return joined(module, name);
        }
        let mut imported = self.0[module].iter().flat_map(|item| match item {
            Item::Use(item) => imports(&item.tree, &[]),
            _ => Vec::new(),
        });
        let found = imported.find(|(own, path)| own == name && path[0] != *name);
        found.map_or_else(|| vec![name.clone()], |(_, path)| self.resolve(module, &path))
    }
}
