import Bus

/// A message as an Android phone keeps it.
package struct PhoneMessage: Sendable {
    /// A draft, which is 3, is left on the phone.
    /// A text in the outbox or the queue is left until the phone says whether it went.
    package enum Kind: Int, Sendable {
        case received = 1
        case sent = 2
        case failed = 5
    }

    package struct File: Sendable {
        package let part: Int
        let type: String
        /// In base64.
        let thumbnail: String
        package let name: String

        package init(part: Int, type: String, thumbnail: String, name: String) {
            self.part = part
            self.type = type
            self.thumbnail = thumbnail
            self.name = name
        }
    }

    let id: Int
    package let thread: Int
    package let milliseconds: Int
    let kind: Kind
    package var text = ""
    /// The other people. In a group's message that has come, the sender is first.
    package var addresses: [String] = []
    package var isRead = false
    package var files: [File] = []

    package init(id: Int, thread: Int, milliseconds: Int, kind: Kind) {
        self.id = id
        self.thread = thread
        self.milliseconds = milliseconds
        self.kind = kind
    }

    var time: Instant { Instant(seconds: min(max(milliseconds / 1000, 0), 100_000_000_000)) }
    package var isRecent: Bool { Timestamp.now.instant - time < .days(7) }
}
