//! `play --explain`.

use crate::harness::Workspace;

#[test]
fn explain_says_what_came_of_each_action() {
    let line = "play Player1 Player2 --classic --seed 32 --steps 12 --explain player1";
    insta::assert_snapshot!(Workspace::new().ok(line).out);
}

#[test]
fn explain_takes_a_range_of_steps() {
    let workspace = Workspace::new();
    let play = "play Weakling:gap=2 Repeller --seed 1 --steps 30 --explain";
    let steps = |request: &str| {
        let out = workspace.ok(&format!("{play} {request}")).out;
        out.lines()
            .filter_map(|line| line.strip_prefix("step ")?.split(':').next()?.parse().ok())
            .collect::<Vec<u32>>()
    };
    assert_eq!(
        [steps("weakling:3-5"), steps("Weakling:28-"), steps("Weakling:..1")],
        [&[3, 4, 5][..], &[28, 29], &[0, 1]]
    );
    assert_eq!(steps("Weakling:gap=2").len(), 30);
}

#[test]
#[ignore = "needs Python"]
fn explain_puts_what_a_program_prints_under_its_own_step() {
    let workspace = Workspace::new();
    let thinking = "    print('thinking at', turn['step'], file=sys.stderr)\n    me, balloon =";
    workspace
        .write("bot.py", include_str!("../bots/plain.py").replace("    me, balloon =", thinking));
    let out = workspace.ok("play bot.py contest --steps 200 --explain Starter").out;
    let lines: Vec<&str> = out.lines().collect();
    let is_beside = |step: usize| {
        let heading = format!("step {step}:");
        let printed = format!("    prints: thinking at {step}");
        lines.windows(2).any(|pair| pair[0].starts_with(&heading) && pair[1] == printed)
    };
    assert!((0..200).all(is_beside), "{out}");
}

#[test]
#[ignore = "needs Python"]
fn what_another_program_prints_is_named_and_left_out_of_an_explanation() {
    let workspace = Workspace::new();
    let chatty = "    print('chatter', file=sys.stderr)\n    me, balloon =";
    workspace
        .write("bot.py", include_str!("../bots/plain.py").replace("    me, balloon =", chatty));
    let ran = workspace.ok("play bot.py Weakling --steps 20");
    assert_eq!(ran.err.matches("Starter prints: chatter\n").count(), 20);
    let ran = workspace.ok("play bot.py Weakling --steps 20 --explain Weakling:3-4");
    assert_eq!(ran.err.matches("What Starter prints is left out").count(), 1);
    assert!(!(ran.out + &ran.err).contains("chatter"));
}
