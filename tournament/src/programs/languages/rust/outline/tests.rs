use super::*;

fn bot_in(text: &str) -> Result<(String, String), String> {
    Outline::of(text)?.bot().map(|bot| (bot.name.clone(), bot.type_name.clone()))
}

#[test]
fn comments_strings_and_tests_hold_no_bot() {
    let text = r##"
        /* impl Player for Old { const NAME: &str = "Old"; } */
        const HELP: &str = "impl Player for Text {}";
        #[cfg(test)] impl Player for Dummy {}
        mod tests { impl Player for Rival {} }
        struct Bot;
        impl wbw::Player for Bot {
            /* const NAME: &str = "Draft"; */
            const NAME_TAG: &str = "Tag";
            const NAME: &str = /* "Older" */ r#"Big "Wave""#;
        }"##;
    assert_eq!(bot_in(text), Ok(("Big \"Wave\"".into(), "Bot".into())));
    assert!(bot_in("// impl Player for Bot {}").unwrap_err().contains("has no `impl Player"));
    assert!(bot_in("struct Bot;\nimpl Player Bot {}").unwrap_err().contains("line 2"));
}

#[test]
fn of_several_bots_the_public_one_enters() {
    let two = "struct Model; impl Player for Model {} pub struct Real; impl Player for Real {}";
    assert_eq!(bot_in(two).unwrap().1, "Real");
    assert!(bot_in(&two.replace("pub ", "")).unwrap_err().contains("several bots"));
    let generic = "pub struct Deep<const N: u8>; impl<const N: u8> Player for Deep<N> {}";
    assert_eq!(bot_in(&format!("{generic} pub type Two = Deep<2>;")).unwrap().1, "Two");
}

#[test]
fn calls_are_found_within_other_macros() {
    let text =
        "// include_str!(\"old\")\nfn f() { vec![include_bytes!(r\"w.bin\",), env!(\"GAP\")];
        include!(concat!(\"a\", \".rs\")) }";
    let calls = [Call::Computed(3), Call::Data("w.bin".into()), Call::Variable("GAP".into())];
    assert_eq!(Outline::of(text).unwrap().calls, calls);
}

#[test]
fn no_nesting_overflows_the_stack() {
    for (open, close) in [("(", ")"), ("{", "}"), ("[", "]"), ("-", ""), ("if x {", "}")] {
        let nested =
            |depth| format!("const X: u8 = {}1{};", open.repeat(depth), close.repeat(depth));
        assert_eq!(Outline::of(&nested(3000)).unwrap().syntax_error, None);
        assert!(Outline::of(&nested(MAX_TOKENS)).unwrap_err().contains("the limit"));
    }
}
