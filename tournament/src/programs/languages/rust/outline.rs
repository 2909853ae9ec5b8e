//! What a file of Rust declares: its bot, and the other files that it names.

use std::thread;

use proc_macro2::{TokenStream, TokenTree};
use syn::{Attribute, Expr, ExprLit, ImplItem, Item, ItemImpl, Lit, LitStr, Type, Visibility};

/// The parser recurses, at most once for each word or symbol, so it gets a stack to match. Only the
/// part that it touches is ever allocated.
const STACK_FOR_EACH_TOKEN: usize = 48 << 10;
const MAX_TOKENS: usize = 100_000;

#[derive(Debug, Default)]
pub struct Outline {
    bots: Vec<BotType>,
    pub modules: Vec<Module>,
    pub calls: Vec<Call>,
    /// Where the parser stopped, and why. The bots and modules are then unknown.
    pub syntax_error: Option<String>,
}

/// A type that implements `Player`.
#[derive(Debug)]
pub struct BotType {
    /// Its `NAME`, or the type's name where that is not a plain string.
    pub name: String,
    pub type_name: String,
    /// If it is private, the byte at which `pub` would go.
    pub private_at: Option<usize>,
}

/// A `mod name;`.
#[derive(Debug)]
pub struct Module {
    pub name: String,
    /// The folders that the inline modules around it stand for.
    pub within: Vec<String>,
    /// Its `#[path]`.
    pub path: Option<String>,
}

/// What brings in something from outside the file.
#[derive(Debug, PartialEq)]
pub enum Call {
    /// `include!`.
    Code(String),
    /// `include_str!` or `include_bytes!`.
    Data(String),
    /// `env!` or `option_env!`.
    Variable(String),
    /// An include, on this line, of a path that is not a plain string.
    Computed(usize),
    /// Any mention of `roster`, which gives the built-in bots.
    Roster,
}

impl Outline {
    /// An error is worded to follow the file's name.
    pub fn of(text: &str) -> Result<Self, String> {
        let (calls, tokens) = scan(text);
        if tokens > MAX_TOKENS {
            return Err(format!(
                "has over {MAX_TOKENS} words and symbols, which is the limit: \
                 read its data with `include_bytes!`"
            ));
        }
        let parser = thread::Builder::new().stack_size((tokens + 64) * STACK_FOR_EACH_TOKEN);
        let parsed = thread::scope(|scope| {
            parser.spawn_scoped(scope, || Self::parse(text)).map(|parser| parser.join())
        });
        match parsed {
            Ok(Ok(outline)) => Ok(Self { calls, ..outline }),
            Ok(Err(panic)) => std::panic::resume_unwind(panic),
            Err(error) => Err(format!("is too long to read here ({error}): split it")),
        }
    }

    fn parse(text: &str) -> Self {
        match syn::parse_file(text) {
            Ok(file) => {
                let skipped = file.shebang.as_ref().map_or(0, String::len);
                Self {
                    bots: bots(&file.items, skipped),
                    modules: modules(&file.items, &[]),
                    ..Self::default()
                }
            }
            Err(error) => {
                let line = error.span().start().line;
                Self { syntax_error: Some(format!("line {line}: {error}")), ..Self::default() }
            }
        }
    }

    pub fn has_bot(&self) -> bool {
        !self.bots.is_empty()
    }

    /// The bot to enter. An error is worded to follow the file's name.
    pub fn bot(&self) -> Result<&BotType, String> {
        let public: Vec<_> = self.bots.iter().filter(|bot| bot.private_at.is_none()).collect();
        match (&self.syntax_error, &self.bots[..], &public[..]) {
            (Some(error), ..) => Err(format!("cannot be read as Rust, at {error}")),
            (_, [], _) => Err("has no `impl Player for ...`, so it is not a Rust bot".into()),
            (_, [only], _) | (_, _, &[only]) => Ok(only),
            _ => Err("has several bots: make the one to enter `pub`, and no other".into()),
        }
    }
}

/// Finds the calls, even within other macros, and counts the tokens that can nest.
fn scan(text: &str) -> (Vec<Call>, usize) {
    let mut calls = Vec::new();
    let mut count = 0;
    let mut streams: Vec<TokenStream> = text.parse().into_iter().collect();
    while let Some(stream) = streams.pop() {
        let tokens: Vec<_> = stream.into_iter().collect();
        calls.extend(tokens.windows(3).filter_map(call));
        for token in tokens {
            match token {
                TokenTree::Literal(_) => continue,
                TokenTree::Punct(mark) if mark.as_char() == ',' => continue,
                TokenTree::Group(group) => streams.push(group.stream()),
                TokenTree::Ident(word) if word == "roster" => calls.push(Call::Roster),
                _ => {}
            }
            count += 1;
        }
    }
    (calls, count)
}

fn call(tokens: &[TokenTree]) -> Option<Call> {
    let [TokenTree::Ident(name), TokenTree::Punct(mark), TokenTree::Group(arguments)] = tokens
    else {
        return None;
    };
    let kind = match &*format!("{name}{mark}") {
        "include!" => Call::Code,
        "include_str!" | "include_bytes!" => Call::Data,
        "env!" | "option_env!" => return first_string(arguments.stream()).map(Call::Variable),
        _ => return None,
    };
    Some(first_string(arguments.stream()).map_or(Call::Computed(name.span().start().line), kind))
}

fn first_string(tokens: TokenStream) -> Option<String> {
    let first = tokens.into_iter().next().filter(|it| matches!(it, TokenTree::Literal(_)))?;
    syn::parse2::<LitStr>(first.into()).ok().map(|literal| literal.value())
}

fn bots(items: &[Item], skipped: usize) -> Vec<BotType> {
    let mut bots = Vec::new();
    for item in items {
        let Item::Impl(ItemImpl { attrs, trait_: Some((path, _)), self_ty, items: body, .. }) =
            item
        else {
            continue;
        };
        if path.segments.last().is_none_or(|it| it.ident != "Player") || is_for_tests(attrs) {
            continue;
        }
        let name = body.iter().find_map(|item| match item {
            ImplItem::Const(constant) if constant.ident == "NAME" => string(&constant.expr),
            _ => None,
        });
        bots.extend(names_for(self_ty, items).into_iter().map(|type_name| BotType {
            name: name.clone().unwrap_or_else(|| type_name.clone()),
            private_at: private_at(&type_name, items).map(|offset| skipped + offset),
            type_name,
        }));
    }
    bots
}

/// What the type can be entered as: its own name, or if it is generic, its aliases.
fn names_for(implementor: &Type, items: &[Item]) -> Vec<String> {
    let Some((name, is_generic)) = path_of(implementor) else { return Vec::new() };
    let aliases = items.iter().filter_map(|item| match item {
        Item::Type(alias) if path_of(&alias.ty)?.0 == name => Some(alias.ident.to_string()),
        _ => None,
    });
    if is_generic { aliases.collect() } else { vec![name] }
}

/// A type's path without its arguments, and whether it has any.
fn path_of(ty: &Type) -> Option<(String, bool)> {
    let Type::Path(ty) = ty else { return None };
    let words: Vec<_> = ty.path.segments.iter().map(|it| it.ident.to_string()).collect();
    Some((words.join("::"), !ty.path.segments.last()?.arguments.is_empty()))
}

fn private_at(type_name: &str, items: &[Item]) -> Option<usize> {
    items.iter().find_map(|item| {
        let (name, visibility, keyword) = match item {
            Item::Struct(it) => (&it.ident, &it.vis, it.struct_token.span),
            Item::Enum(it) => (&it.ident, &it.vis, it.enum_token.span),
            Item::Type(it) => (&it.ident, &it.vis, it.type_token.span),
            _ => return None,
        };
        let is_private = name == type_name && matches!(visibility, Visibility::Inherited);
        is_private.then(|| keyword.byte_range().start)
    })
}

fn modules(items: &[Item], within: &[String]) -> Vec<Module> {
    let mut found = Vec::new();
    for item in items {
        let Item::Mod(module) = item else { continue };
        let name = syn::ext::IdentExt::unraw(&module.ident).to_string();
        let mut paths = module.attrs.iter().filter(|it| it.path().is_ident("path"));
        let path = paths.find_map(|it| string(&it.meta.require_name_value().ok()?.value));
        match &module.content {
            _ if is_for_tests(&module.attrs) => {}
            Some((_, items)) => {
                found.extend(modules(items, &[within, &[path.unwrap_or(name)]].concat()));
            }
            None => found.push(Module { name, within: within.to_vec(), path }),
        }
    }
    found
}

fn is_for_tests(attributes: &[Attribute]) -> bool {
    let mut conditions = attributes.iter().filter(|it| it.path().is_ident("cfg"));
    conditions.any(|it| it.parse_args::<syn::Ident>().is_ok_and(|word| word == "test"))
}

fn string(expression: &Expr) -> Option<String> {
    match expression {
        Expr::Lit(ExprLit { lit: Lit::Str(text), .. }) => Some(text.value()),
        _ => None,
    }
}

#[cfg(test)]
mod tests;
