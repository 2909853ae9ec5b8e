//! The styles and modules of `viewer/`, and the part of a page that holds them.
//!
//! There is no bundler. An import map gives each module's source as a `data:` address, and the
//! browser links them.

use include_dir::{Dir, include_dir};
use percent_encoding::{AsciiSet, CONTROLS, utf8_percent_encode};

/// Cargo rebuilds when one of these files changes. A new module comes with the edit that imports it.
static SOURCES: Dir = include_dir!("$CARGO_MANIFEST_DIR/viewer/src");

/// What would end or change a module's address, or the JSON string or the script around it.
const ESCAPED: &AsciiSet = &CONTROLS.add(b'%').add(b'#').add(b'"').add(b'\\').add(b'<');

const BASE_STYLES: &str = include_str!("../../viewer/styles/base.css");
const REPLAY_STYLES: &str = include_str!("../../viewer/styles/replay.css");
const REPORT_STYLES: &str = include_str!("../../viewer/styles/report.css");
const SITE_STYLES: &str = include_str!("../../viewer/styles/site.css");

const INSIDE_THE_PAGE: &str = "'unsafe-inline' data:";
const ICON: &str = "data:image/svg+xml,%3Csvg xmlns='http://www.w3.org/2000/svg' \
    viewBox='0 0 16 16'%3E%3Cpath fill='%231896e6' d='M6 0h4L9 2c5 4 5 6 5 8A6 6 0 0 1 2 10c0-2 0-4 5-8z'/%3E%3C/svg%3E";

const GENERATOR: &str = r#"<meta name="generator" content="wbw">"#;

/// What the start of a page holds: today, and before pages named their generator.
pub(super) const SIGNATURES: [&[&str]; 2] = [
    &[GENERATOR],
    &[
        "script-src 'unsafe-inline' data:;",
        "Water Balloon Wars</title>",
        "<link rel=\"icon\" href=\"data:",
    ],
];

pub(super) struct Page {
    /// Names its folder of modules, and its class in the styles.
    name: &'static str,
    title: &'static str,
    styles: &'static [&'static str],
    /// Those of `viewer/src` whose modules it holds.
    folders: &'static [&'static str],
    /// Where its scripts may come from. The browser itself refuses any other request.
    script_sources: &'static str,
}

pub(super) const REPLAY: Page = Page {
    name: "replay",
    title: "Water Balloon Wars",
    styles: &[BASE_STYLES, REPLAY_STYLES],
    folders: &["log", "ui", "stage", "replay"],
    script_sources: INSIDE_THE_PAGE,
};

pub(super) const REPORT: Page = Page {
    name: "report",
    title: "Tournament report · Water Balloon Wars",
    styles: &[BASE_STYLES, REPLAY_STYLES, REPORT_STYLES],
    folders: &["log", "ui", "stage", "replay", "report"],
    script_sources: INSIDE_THE_PAGE,
};

pub(super) const SITE: Page = Page {
    name: "site",
    title: "League · Water Balloon Wars",
    styles: &[BASE_STYLES, REPLAY_STYLES, REPORT_STYLES, SITE_STYLES],
    folders: &["log", "ui", "stage", "replay", "report", "site"],
    script_sources: "'unsafe-inline' data: 'self'",
};

struct Module {
    /// From `viewer/src`, with `/` on every system.
    path: String,
    source: &'static str,
}

impl Module {
    /// Its entry in the import map. The `sourceURL` names it in stack traces.
    fn import_map_entry(&self) -> String {
        let Self { path, source } = self;
        let code = format!("{source}//# sourceURL={path}");
        let code = utf8_percent_encode(&code, ESCAPED);
        format!("\"#src/{path}\":\"data:text/javascript;charset=utf-8,{code}\"")
    }
}

fn modules_in(folder: &str) -> impl Iterator<Item = Module> {
    let files = SOURCES.get_dir(folder).into_iter().flat_map(Dir::files);
    files.filter_map(move |file| {
        let name = file.path().file_name()?.to_str().filter(|name| name.ends_with(".js"))?;
        Some(Module { path: format!("{folder}/{name}"), source: file.contents_utf8()? })
    })
}

impl Page {
    /// All of the page that comes before its data.
    pub(super) fn opening(&self) -> String {
        let Self { name, title, script_sources, .. } = self;
        let styles = self.styles.concat();
        let modules: Vec<_> = self.folders.iter().copied().flat_map(modules_in).collect();
        let imports = modules.iter().map(Module::import_map_entry).collect::<Vec<_>>().join(",\n");
        // Named at the start, they load together and not level by level.
        let parts = modules.iter().filter(|module| !module.path.ends_with("/main.js"));
        let parts: String =
            parts.map(|module| format!("import \"#src/{}\";", module.path)).collect();
        format!(
            r##"<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
{GENERATOR}
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; script-src {script_sources}; style-src 'unsafe-inline'; img-src data:">
<title>{title}</title>
<link rel="icon" href="{ICON}">
<style>
{styles}</style>
<script type="importmap">{{"imports":{{
{imports}
}}}}</script>
<script type="module">{parts}import "#src/{name}/main.js";</script>
</head>
<body class="{name}-page">
<noscript><p class="notice">This page needs JavaScript.</p></noscript>
"##
        )
    }
}
