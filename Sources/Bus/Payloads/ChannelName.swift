/// A way of reaching the user.
package enum ChannelName: String, Keyword {
    case journal, desktop, stdout, ntfy, command, sms

    /// It keeps a record of all alerts, whichever channels an Opp has chosen.
    package var isRecord: Bool { self == .journal || self == .stdout }
    /// It gets the user's attention, so an alert that has been withdrawn does not belong on it.
    package var isOnShow: Bool { !isRecord && self != .command }
}
