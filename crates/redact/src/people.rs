//! Names of people, organisations and cloud accounts, told by what stands around them.

use lazy_regex::regex;
use regex::{Captures, Regex};

use crate::placeholders::Placeholders;
use crate::spans::replaced;

pub fn mask(text: &str, placeholders: &mut Placeholders) -> String {
    let forms: [(&'static str, &Regex); 6] = [
        (
            "account",
            regex!(
                r#"(?x)
                \barn:aws[\w-]*:[\w-]*:[\w-]*:(\d{12})|(?i-u:/subscriptions/|/resourceGroups/|/tenants/)([\w.-]+)|\bprojects/([a-z\d][\w-]{4,})
                |(?i-u:\b(?:subscription|tenant|client|object|project|account|org|organization|owner|application|app|directory)[\ _-]?(?:id|number|name)?)\\*["']?[:=\ ]\ *\\*["']?(\d{6,}\b|[[:xdigit:]]{8}-[[:xdigit:]-]{27})
                |(?i-u:\b(?:project[_-]?(?:id|name)|resource[\ _]?group(?:_?name)?|account[_-]?name|bucket(?:_?name)?|tenant[_-]?name))\\*["']?(?:[:=]\ *\\*["']?|\ \\*["'])([\w.-]{3,})
                |s3[\w.-]*\.amazonaws\.com/([\w.-]+)|\bocid1\.\w+\.[\w.-]+\.(\w{10,})|\bcrn:v1:[\w:-]+:a/(\w+)|microsoftonline\.com/([\w.-]{8,})"#
            ),
        ),
        (
            "user",
            regex!(
                r"\barn:aws[\w-]*:[\w-]*:[\w-]*:[\w-]*:(?:(?:assumed-role|federated-user|user|role)/|:)?([\w+=,.@/-]*\w)"
            ),
        ),
        (
            "ldap",
            regex!(
                r#"(?:, ?o|\b(?:CN|cn|OU|ou|DC|dc|O|L|ST|sAMAccountName|memberUid|displayName|givenName))=((?:\\+,|[^,+=/"'\n;:()\[\]\\? ]| [^a-z ,+=/"'\n;:()\[\]\\?])+)|\b(?:uid|UID|o)=([A-Za-z][\w.@-]*)[,;)]"#
            ),
        ),
        (
            "user",
            regex!(
                r#"(?x)
                (?i-u:\b(?:\w+[_.-])?(?:user|user[_\ ]?name|user\ ?id|login|logname|ruser|acct|requester|principal|identity|author))
                (?:\\*["']?(?:=|:\ ?)\ *\\*["']?|s?\ \\*["'])([\w$][\w.@:\#$\\-]*)
                |\b(?:for\ (?:invalid\ |illegal\ )?user|[Ii]nvalid\ user|as\ user|by\ user|(?:publickey|password)\ for|--user(?:name)?|login\ -u|-U)\ +([A-Za-z][\w.@-]*\w)
                |\b[Uu]ser\ +([a-z]+[._][a-z]+\d*\b|[a-z]+\d+\b)|\blogin\ +(\S+)\ +password\b|(?i-u:<(?:\w+:)?user(?:name)?>)([^<]+)|(?mi-u:^[\ \t]*(?:\w+[_-]|create)?user(?:name)?[\ \t]+)([\w.-]+)(?m:$|\ SHA|\ MD5)
                |\bhtpasswd(?:\ -\w+)+\ \S+\ ([A-Za-z][\w.-]+)"#
            ),
        ),
        (
            "user",
            regex!(
                r"(?:/home/|/Users/|\\Users\\+)([\w.-]+)|[a-z]://([\w.\\-]+)(?:@|:$)|\bssh +(?:-\S+ +)*([\w.-]+)@"
            ),
        ),
        ("user", regex!(r"\b([A-Z][A-Z0-9-]{2,}\\{1,2}[A-Za-z][\w.-]+)")),
    ];
    let mut text = text.to_owned();
    for (sort, form) in forms {
        let name = |found: Captures<'_>| {
            let name = found.iter().skip(1).flatten().next()?;
            let name_text = name.as_str().trim_end_matches([':', '\\', '.']);
            let span = name.start()..name.start() + name_text.len();
            (!is_platforms(name_text)).then(|| (span, placeholders.of(sort, name_text)))
        };
        text = replaced(&text, form.captures_iter(&text).filter_map(name));
    }
    text
}

/// Every cluster has it, or it is no name at all.
fn is_platforms(name: &str) -> bool {
    regex!(
        r"(?x)
        ^(?:masked-|system\b|openshift|kube|etcd|ingress-operator|\*|\$|\d{1,5}$|[A-Z0-9-]+\\+n[A-Z])
        |^(?i-u:root|core|admin|administrator|nobody|anonymous|default|unknown|true|false|nil|null|none|git|com|net|org
        |local|users?|people|groups|failed|error|invalid|unauthorized|unable|not|no|the|root-ca|localhost|node|[a-z])$"
    )
    .is_match(name)
}
