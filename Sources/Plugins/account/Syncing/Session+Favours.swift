import Bus
import Client
import Opps
import Sharing

extension Session {
    /// Marks as done what friends have done of the user's shared things. Returns the ids of the favours that are settled.
    /// One for an Opp that has not reached this device yet is left for a later sync.
    func countFavours(of friends: [Friend]) throws -> [String] {
        var settled: [String] = []
        for friend in friends {
            for favour in friend.favours {
                let tracker = try engine().trackers.first { favour.opp.means(name: $0.opp.name, id: $0.id) }
                guard let tracker else { continue }
                let deed = Deed.done(on: .time(favour.at), favour: Deed.Favour(friend: friend.name, id: favour.id))
                if !tracker.isFinished { try send(.deed(deed, opp: tracker.opp.name)) }
                settled.append(favour.id)
            }
        }
        return settled
    }
}
