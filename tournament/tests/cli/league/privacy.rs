//! What the post and the site tell strangers.

use super::support::{KIT, RULES, STARTER, by_path, files_with, league_of};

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
        post.contains(&format!("- entry {code}: it cannot start: SyntaxError at line 2\n")),
        "{post}"
    );
    let page = workspace.read("lg/site/bot-shaky.html");
    assert!(page.contains(&format!("AssertionError at line {line}")));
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

const PYTHON: &str = "import wbw\nclass MARKError(Exception): pass\nSTART\nclass P(wbw.Player):
    stats = wbw.Stats(3, 2, 5)
    def act(self, view):
        view.note('MARK note')
        if view.step == 3 and view.seed % 2: TURN
        return wbw.WAIT\nwbw.serve(P)";
const JAVASCRIPT: &str = "class MARKError extends Error { name = 'MARKError'; }\nSTART
    class J extends wbw.Player { static stats = {speed: 3, strength: 2, luck: 5};
        act(view) { if (view.step == 3 && Math.random() < 0.5) TURN; return wbw.WAIT; } }
    wbw.serve(J);";
const JAVA: &str = "import balloon.*; import java.util.*; import java.awt.geom.Point2D;
    public class NAME extends Player { public NAME() { super(3, 2, 5); START }
    static class MARKException extends RuntimeException { MARKException() { super(\"MARK\"); } }
    protected Action move(Map<Player, Point2D> map, Balloon balloon) {
        if (wbw.kit.Kit.seed() % 2 == 0) throw new MARKException(); return null; } }";

#[test]
#[ignore = "needs Python, Node, Java and a C compiler"]
fn nothing_that_a_broken_entry_is_called_or_says_is_published() {
    let bot =
        |code: &str, start: &str, turn: &str| code.replace("START", start).replace("TURN", turn);
    let java = |name: &str, start: &str| JAVA.replace("NAME", name).replace("START", start);
    let in_act = |code: &str| STARTER.replace("-> Action {", &format!("-> Action {{ {code}"));
    let entries = [
        ("MARK1.py", bot(PYTHON, "raise MARKError('MARK')", "pass")),
        ("MARK2.py", bot(PYTHON, "open('MARK.csv')", "pass")),
        ("MARK3.py", bot(PYTHON, "", "raise MARKError('MARK')")),
        ("MARK4/MARK.py", bot(PYTHON, "import MARKhelper", "MARKhelper.MARK()")),
        ("MARK4/MARKhelper.py", "def MARK():\n    {}['MARK']".into()),
        ("MARK5.py", "print('MARK', flush=True); input()".into()),
        ("MARK6.js", bot(JAVASCRIPT, "require('./MARK');", "0")),
        ("MARK7.js", bot(JAVASCRIPT, "", "throw new MARKError('MARK')")),
        ("MARK8.js", bot(JAVASCRIPT, "", "throw 'MARK'")),
        ("MARK9.java", java("MARK9", "int MARK = MARK2;")),
        ("MARK10.java", java("MARK10", "if (true) throw new MARKException();")),
        ("MARK11.java", java("Javan", "")),
        ("MARK12.rs", in_act("MARK();")),
        ("MARK13.rs", in_act("let MARK = _rng.unit(); assert!(MARK < 0.98);")),
        ("MARK14/bot.toml", "run = './MARK'\nbuild = 'cc -o MARK MARK.c'".into()),
        ("MARK14/MARK.c", "#include \"MARK.h\"".into()),
        ("MARK15/bot.toml", "run = 'MARK --MARK'".into()),
        ("MARK16/bot.toml", "MARK = 'MARK'".into()),
        ("MARK17.MARK", "MARK".into()),
        ("MARK18.md", "```python\nimport wbw\nwbw.serve(MARK)\n```".into()),
    ];
    let workspace = league_of(&Vec::from_iter(entries.iter().map(|(name, text)| (*name, &**text))))
        .setting("XDG_CACHE_HOME", concat!(env!("CARGO_TARGET_TMPDIR"), "/cache"));
    let newcomer = "[entrants.MARK1]\nname = 'Named'\n[entrants.MARK2]\nauthor = 'Team 7'";
    workspace.write("lg/league.toml", format!("{RULES}{newcomer}"));
    let round = workspace.json("league lg --games 40 --steps 30");
    let standings = round["standings"].as_array().unwrap().iter();
    assert_eq!(standings.filter(|it| it["faults"] != 0).count(), 6, "{}", round["set_aside"]);

    let post = workspace.read("lg/post.md");
    assert!(!post.contains("MARK"), "{post}");
    assert_eq!(files_with(&workspace, "lg/site", "MARK"), [""; 0]);
    for fact in [
        "- Named: it cannot start: an error at line 3\n",
        " by Team 7: it cannot start: FileNotFoundError at line 3\n",
        ": it does not build: error E0425 at line ",
    ] {
        assert!(post.contains(fact), "{post}");
    }
    assert!(workspace.read("lg/site/index.html").contains("KeyError at line 2 of a helper file"));

    workspace.write("lg/league.toml", format!("{RULES}public_sources = true"));
    workspace.ok("league lg --publish");
    assert!(!files_with(&workspace, "lg/site/games", "MARK note").is_empty());
}
