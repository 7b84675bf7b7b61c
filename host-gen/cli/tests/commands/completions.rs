use crate::Folder;

#[test]
fn each_shell_gets_the_commands_and_their_options() {
    let folder = Folder::new();
    for shell in ["bash", "elvish", "fish", "powershell", "zsh"] {
        let script = folder.succeed(&format!("completions {shell}"));
        assert!(["gramlet", "forest", "spare-ram"].iter().all(|it| script.contains(it)), "{shell}");
    }
    folder.assert_fails("completions csh", "possible values: bash");
}
