//! A link gives paths from the bundle's root, so that they survive repacking.

use crate::route::Route;

pub fn portable(route: &Route, root: &str) -> Route {
    with_paths(route, |path| {
        let shared = root.split_inclusive('/').zip(path.split_inclusive('/')).take_while(|(a, b)| a == b);
        let shared: usize = shared.map(|(part, _)| part.len()).sum();
        "../".repeat(root[shared..].matches('/').count()) + &path[shared..]
    })
}

pub fn resolved(route: &Route, root: &str) -> Route {
    with_paths(route, |path| {
        let below = path.trim_start_matches("../");
        let kept = root.matches('/').count().saturating_sub((path.len() - below.len()) / "../".len());
        root.split_inclusive('/').take(kept).chain([below]).collect()
    })
}

fn with_paths(route: &Route, change: impl Fn(&str) -> String) -> Route {
    let keys = ["path", "folder"].into_iter().filter(|key| route.has(key));
    keys.fold(route.clone(), |changed, key| changed.with(key, change(route.get(key))))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_path_finds_its_file_under_another_root() {
        let moved =
            |path| resolved(&portable(&Route::to("source").with("path", path), "mg/image/"), "case/1/image/");
        assert_eq!(moved("mg/image/namespaces/a.log").get("path"), "case/1/image/namespaces/a.log");
        assert_eq!(moved("mg/must-gather.logs").get("path"), "case/1/must-gather.logs");
    }
}
