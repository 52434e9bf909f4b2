//! One line of an audit log.

use std::borrow::Cow;

use serde::Deserialize;

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct Request<'l> {
    #[serde(borrow, rename = "auditID")]
    pub(super) id: Cow<'l, str>,
    #[serde(borrow)]
    pub(super) stage: Cow<'l, str>,
    #[serde(borrow)]
    pub verb: Cow<'l, str>,
    #[serde(borrow, rename = "requestURI")]
    pub uri: Cow<'l, str>,
    #[serde(borrow)]
    pub user: User<'l>,
    #[serde(borrow)]
    pub impersonated_user: User<'l>,
    #[serde(borrow)]
    pub user_agent: Cow<'l, str>,
    #[serde(borrow)]
    pub object_ref: Target<'l>,
    pub response_status: Status,
    pub(super) request_received_timestamp: &'l str,
    pub(super) stage_timestamp: &'l str,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct User<'l> {
    #[serde(borrow)]
    pub username: Cow<'l, str>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct Target<'l> {
    #[serde(borrow)]
    pub api_group: Cow<'l, str>,
    #[serde(borrow)]
    pub resource: Cow<'l, str>,
    #[serde(borrow)]
    pub subresource: Cow<'l, str>,
    #[serde(borrow)]
    pub namespace: Cow<'l, str>,
    #[serde(borrow)]
    pub name: Cow<'l, str>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Status {
    pub code: u16,
}
