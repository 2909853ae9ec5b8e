//! What the post and the site tell strangers.

use super::support::{KIT, RULES, by_path, files_with, league_of};

#[test]
#[ignore = "needs Python"]
fn an_error_is_published_without_the_files_name_or_its_source() {
    let fault = "        assert view.seed % 2 or view.step < 3, __file__  # pelican\n";
    let (head, body) = KIT.split_at(KIT.find("        if ").unwrap());
    let line = head.lines().count() + 1;
    let shaky = format!("{head}{fault}{body}").replace("Starter", "Shaky");
    let workspace = league_of(&[
        ("Ann 00417.py", &shaky),
        ("s00418.py", "import wbw\npelican = = 1\n"),
        ("s00419.docx", "?"),
    ]);
    let round = workspace.json("league lg --games 20");
    let code = by_path(&round, "set_aside", "s00418.py")["code"].as_str().unwrap();
    let post = workspace.read("lg/post.md");
    assert!(
        post.contains(&format!("- entry {code}: SyntaxError: invalid syntax (line 2)\n")),
        "{post}"
    );
    let page = workspace.read("lg/site/bot-shaky.html");
    assert!(page.contains(&format!("AssertionError: [file] (line {line})")));
    let private = ["Ann 00417", "s00418", "s00419", "pelican"];
    for text in private {
        assert!(!post.contains(text), "{post}");
        assert_eq!(files_with(&workspace, "lg/site", text), [""; 0], "{text}");
        assert!(!files_with(&workspace, "lg/rounds", text).is_empty(), "{text}");
    }

    // An entrant gets the same code for their own file, whatever it is called.
    workspace.write("mine.py", workspace.read("lg/entries/s00418.py"));
    assert!(workspace.run("league --check mine.py --no-sandbox").exits(1).out.contains(code));

    workspace.write("lg/league.toml", format!("{RULES}public_sources = true"));
    workspace.ok("league lg --publish");
    assert!(workspace.read("lg/post.md").contains("- entries/s00418.py: SyntaxError: invalid"));
    for text in private {
        assert!(!files_with(&workspace, "lg/site", text).is_empty(), "{text}");
    }
    let here = workspace.path("lg").to_string_lossy().into_owned();
    assert_eq!(files_with(&workspace, "lg/site", &here), [""; 0]);
}

#[test]
#[ignore = "needs Python and Node"]
fn the_name_of_a_file_that_was_not_sent_is_private_too() {
    let read = "x, y = view.to_balloon() if view.seed % 2 else open('weights_00417 (1).txt')";
    let workspace = league_of(&[
        ("a.py", "import helper_00417"),
        ("b.js", "require('./helper_00417')"),
        ("c.js", "require('fs').readFileSync('weights_00417.txt')"),
        ("d.py", &KIT.replace("x, y = view.to_balloon()", read)),
    ]);
    workspace.ok("league lg --games 20");
    let post = workspace.read("lg/post.md");
    assert!(post.contains("No module named \\[file\\] (line 1)"), "{post}");
    assert!(!post.contains("00417"), "{post}");
    assert!(workspace.read("lg/site/bot-starter.html").contains("FileNotFoundError"));
    assert_eq!(files_with(&workspace, "lg/site", "_00417"), [""; 0]);
}
