import Bus
import Notation
import Text

/// A friend, by the name that the user has given them. What they share is the reading of `friend/NAME`.
struct FriendName: Sendable, CustomStringConvertible {
    let description: String

    var topic: String { Topic.friendPrefix + description }

    var doubt: Doubt { Doubt(tr("\(self) does not share that now."), remedy: tr("See \"opp friend\".")) }
}

extension FriendName {
    /// Nil unless it is a friend's topic.
    init?(topic: String) {
        guard let name = Topic.name(in: topic, after: Topic.friendPrefix) else { return nil }
        self.init(description: name)
    }
}

extension Scanner {
    /// Takes `friend NAME`.
    mutating func takeFriend() throws(Mistake) -> FriendName? {
        guard take("friend ") else { return nil }
        guard !isAtEnd, let name = take(while: \.isNameCharacter) else {
            throw expected(tr("a friend's name"), tr("write it as in \"friend sam is free\""))
        }
        return FriendName(description: name.lowercased())
    }
}
