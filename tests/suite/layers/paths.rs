//! Finds every path that a source file names within the crate, in imports, code and macros alike.

use proc_macro2::{Delimiter, TokenStream, TokenTree};

pub(crate) type Path = Vec<String>;

/// A path from the crate's root, and the name under which a `use` makes it available.
pub(crate) struct Mention {
    pub(crate) path: Path,
    pub(crate) name: String,
    pub(crate) is_import: bool,
}

/// `children` are the modules that the file declares, which a path may start with.
pub(crate) fn mentions(module: &[String], children: &[&str], text: &str) -> Vec<Mention> {
    let mut found = Vec::new();
    scan(&tokens(text.parse().unwrap()), module, children, &mut found);
    found
}

fn tokens(stream: TokenStream) -> Vec<TokenTree> {
    stream.into_iter().collect()
}

fn after_colons(tokens: &[TokenTree]) -> Option<&[TokenTree]> {
    match tokens {
        [TokenTree::Punct(a), TokenTree::Punct(b), rest @ ..]
            if [a.as_char(), b.as_char()] == [':'; 2] =>
        {
            Some(rest)
        }
        _ => None,
    }
}

fn scan(mut rest: &[TokenTree], module: &[String], children: &[&str], found: &mut Vec<Mention>) {
    while let [first, tail @ ..] = rest {
        rest = match (first, tail) {
            (
                TokenTree::Ident(word),
                [TokenTree::Ident(name), TokenTree::Group(body), after @ ..],
            ) if word == "mod" => {
                scan(&tokens(body.stream()), &[module, &[name.to_string()]].concat(), &[], found);
                after
            }
            (TokenTree::Ident(word), _) if word == "use" => {
                let (start, end) =
                    (found.len(), tail.iter().position(|token| token.to_string() == ";"));
                // `use<'a>` is a bound on a type, and no import.
                let end = end.filter(|_| tail[0].to_string() != "<").unwrap_or(0);
                scan(&tail[..end], module, children, found);
                found[start..].iter_mut().for_each(|mention| mention.is_import = true);
                &tail[end..]
            }
            (TokenTree::Ident(word), _) if after_colons(tail).is_some() => {
                let is_inside =
                    ["crate", "super", "self"].iter().chain(children).any(|start| word == start);
                let mut outside = Vec::new();
                follow(rest, module.to_vec(), if is_inside { found } else { &mut outside })
            }
            (TokenTree::Group(group), _) => {
                scan(&tokens(group.stream()), module, children, found);
                tail
            }
            _ => tail,
        };
    }
}

/// Reads one path, which may end in a braced list of paths, and returns the tokens after it.
fn follow<'a>(rest: &'a [TokenTree], mut path: Path, found: &mut Vec<Mention>) -> &'a [TokenTree] {
    let (alias, tail) = match rest {
        [TokenTree::Group(list), tail @ ..] if list.delimiter() == Delimiter::Brace => {
            let entries = tokens(list.stream());
            for entry in
                entries.split(|token| token.to_string() == ",").filter(|entry| !entry.is_empty())
            {
                follow(entry, path.clone(), found);
            }
            return tail;
        }
        [TokenTree::Ident(word), tail @ ..] => {
            match word.to_string().as_str() {
                "crate" => path.clear(),
                "super" => drop(path.pop()),
                "self" => {}
                segment => path.push(segment.to_owned()),
            }
            match (after_colons(tail), tail) {
                (Some(more), _) => return follow(more, path, found),
                (_, [TokenTree::Ident(word), alias, ..]) if word == "as" => {
                    (Some(alias.to_string()), tail)
                }
                _ => (None, tail),
            }
        }
        _ => (None, rest),
    };
    found.push(Mention {
        name: alias.or(path.last().cloned()).unwrap_or_default(),
        path,
        is_import: false,
    });
    tail
}
