//! Bad input gets one clear message, before any long work, and changes nothing.

use crate::harness::Workspace;

#[test]
fn wrong_calls_name_the_cause_and_the_fix() {
    let workspace = Workspace::new();
    let crowd = format!("run {}", "contest ".repeat(37));
    let cases: &[(&str, &[&str])] = &[
        ("run Weaklng", &["Did you mean Weakling?"]),
        ("run @contst", &["Did you mean @contest?"]),
        ("run ./Weakling", &["no file or folder"]),
        ("run Shepherd:psh=1", &["no parameter `psh`", "Did you mean push?"]),
        ("run Shepherd:push=99", &["from 0 to 10"]),
        ("run Shepherd:push=1,5", &["NAME=NUMBER"]),
        ("run Shepherd:push=1,push=2", &["twice"]),
        ("run Shepherd:speed=4", &["add up to 10.5"]),
        ("run Shepherd:luck=NaN", &["above 0"]),
        ("run Player1:salt=0.5", &["whole number"]),
        ("run exec:", &["needs a command"]),
        ("run exec:no-such-program-here", &["no program"]),
        ("run --games 0", &["--games", "from 1"]),
        ("run --games -5", &["--games", "from 1"]),
        ("run --games 1000000001", &["limit of 1,000,000,000"]),
        ("run --steps 100001", &["limit of 100,000"]),
        (&crowd, &["259 bots", "limit is 256"]),
        ("run --shard 1/2", &["needs --seed"]),
        ("run --shard 0/2 --seed 1", &["I/N"]),
        ("run --shard 1/9 --seed 1 --games 5", &["more shards"]),
        ("run --resume", &["no run to resume"]),
        ("play --explain Nobody", &["not in this game"]),
        ("play --classic --game 3", &["leave out --game"]),
        ("play Player1 Player2 --classic --seats 0,0", &["each seat"]),
        ("play --run nowhere", &["holds no run"]),
        ("convert missing.out log.json", &["cannot read missing.out"]),
        ("compare contest Weakling", &["names 7 bots"]),
        ("compare Weakling", &["from 2 to 32 bots"]),
        ("compare Weakling Repeller --field ''", &["a field needs bots"]),
        ("run A=contest", &["names 7 bots"]),
        ("run 'my bot=Weakling'", &["cannot name a bot"]),
        ("run --table 1", &["--table", "from 2"]),
        ("run --per-game -", &["plain file"]),
        ("play --explain Weakling:9-3", &["no range of steps"]),
        ("play --explain Weakling:1000-", &["0 to 999"]),
        ("tune Weakling --hold sped", &["Did you mean speed?"]),
        ("tune Hydrophobe --hold speed,strength,luck", &["nothing is left"]),
        ("duels Weakling", &["two bots"]),
        ("new 2fast", &["a letter first"]),
        ("new weak_ling", &["already a bot"]),
        ("new Mine --path nowhere", &["not a checkout"]),
    ];
    for (line, parts) in cases {
        workspace.refuses(line, parts);
    }
    assert!(workspace.files("").is_empty());
}

#[test]
fn an_unwritable_folder_is_refused_before_a_billion_games() {
    let workspace = Workspace::new();
    workspace.write("file", "mine");
    workspace.refuses("run --games 1000000000 --out file/inside", &["cannot write file/inside"]);
    workspace.refuses("run --games 1000000000 --out file", &["cannot write file"]);
    assert_eq!(workspace.read("file"), "mine");
}

#[test]
fn a_damaged_log_replaces_nothing() {
    let workspace = Workspace::new();
    workspace.write("bad.out", "players.A:1,2:0;!0,0,30\nplayers.A:1,5,2:0;!0,0,30\n");
    workspace.write("replay.html", "mine");
    let before = workspace.files("");
    workspace.refuses("convert bad.out new.json", &["bad.out", "line 2", "decimal commas"]);
    workspace.refuses("view bad.out", &["line 2"]);
    assert_eq!(workspace.files(""), before);
}

#[test]
fn a_cut_log_converts_with_a_warning() {
    let workspace = Workspace::new();
    workspace.write("cut.out", "players.A:1,2:0;!0,0,30\nplayers.A:1,");
    assert_eq!(
        workspace.ok("convert cut.out -").says(&["line 2 is cut off"]).out,
        "players.A:1,2:0;!0,0,30\n"
    );
}

#[test]
fn a_log_over_the_limit_is_refused_unread() {
    let workspace = Workspace::new();
    std::fs::File::create(workspace.path("huge.out")).unwrap().set_len((64 << 30) + 1).unwrap();
    workspace.refuses("view huge.out", &["64 GiB"]);
}
