//! No link brings a file of the host's, or of a rival's, into an entry.

use std::os::unix::fs::symlink;

use super::support::{STARTER, by_path, files_with, league_of, plain, playing};

#[test]
#[ignore = "needs Python"]
fn each_file_is_judged_by_where_it_really_is() {
    let java = "public class Jay extends balloon.Player { Helper helper; }";
    let workspace = league_of(&[
        ("rival.py", &plain("Rival")),
        ("team/main.py", &plain("Team")),
        ("team/bot.toml", "run = \"python3 main.py\""),
        ("manifest/main.py", &plain("Manifest")),
        ("rusty.rs", &format!("mod part;\n{STARTER}")),
        ("Jay.java", java),
    ]);
    workspace.write("host/secret.txt", "class Helper { pelican }");
    workspace.write("host/bot.toml", "pelican");
    for (link, target) in [
        ("mine.py", "host/secret.txt"),
        ("folder", "host"),
        ("thief.py", "lg/entries/rival.py"),
        ("manifest/bot.toml", "host/secret.txt"),
        ("team/data.txt", "host/secret.txt"),
        ("team/more", "host"),
        ("part.rs", "host/secret.txt"),
        ("Helper.java", "host/secret.txt"),
    ] {
        symlink(workspace.path(target), workspace.path("lg/entries").join(link)).unwrap();
    }
    let ran = workspace.ok("league lg --format json").says(&["entries/team/", "is a link"]);
    let round = ran.out.parse().unwrap();
    assert_eq!(playing(&round), ["rival Rival 1", "team Team 1"]);
    for file in ["mine.py", "folder", "thief.py", "manifest", "rusty.rs", "Jay.java"] {
        let reason = by_path(&round, "set_aside", file)["reason"].as_str().unwrap();
        assert!(reason.contains("is a link"), "{reason}");
    }
    assert!(!(ran.out + &ran.err + &workspace.read("lg/post.md")).contains("pelican"));
    for folder in ["lg/sources", "lg/rounds", "lg/site"] {
        assert_eq!(files_with(&workspace, folder, "pelican"), [""; 0]);
    }
}
