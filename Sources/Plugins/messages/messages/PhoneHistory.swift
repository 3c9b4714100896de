import Messaging

/// Decides how far back to ask in each thread. Unasked, a phone gives only the last message of each, and so hides any
/// other that came while it was away.
struct PhoneHistory {
    private struct Thread {
        var asked = 0
        var newCount = 0
        var isWanted = false
        var latest = 0
    }

    private static let firstPage = 25
    private static let mostAsked = 1600

    private var threads: [Int: Thread] = [:]

    /// A recent thread is asked for even if its last message is known, since the asking may have been cut off.
    mutating func note(_ message: PhoneMessage, isNew: Bool) {
        var thread = threads[message.thread] ?? Thread()
        thread.latest = max(thread.latest, message.milliseconds)
        if isNew { thread.newCount += 1 }
        if thread.asked == 0 {
            thread.isWanted = thread.isWanted || isNew || message.isRecent
        } else if thread.newCount >= thread.asked - 1, thread.asked < Self.mostAsked {
            // No known message has turned up yet.
            thread.isWanted = true
        }
        threads[message.thread] = thread
    }

    /// The most recent thread that is wanted, with how many of its newest messages to ask for.
    mutating func takeNextPage() -> (thread: Int, count: Int)? {
        guard let (id, wanted) = threads.filter(\.value.isWanted).max(by: { $0.value.latest < $1.value.latest }) else {
            return nil
        }
        var thread = wanted
        thread.asked = max(Self.firstPage, 4 * thread.asked)
        thread.isWanted = false
        threads[id] = thread
        return (id, thread.asked)
    }
}
