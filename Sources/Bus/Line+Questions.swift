extension Line {
    /// The `source` of the `do/snapshot` with which an evaluator marks where it takes over.
    package static let evaluatorSource = "evaluator"

    /// Whether it only asks for something, or answers such a request. It changes nothing, so a program that looks again
    /// at each change must pass it over, or its own looking would keep it busy.
    package var isQuestion: Bool {
        switch topic {
        case Topic.save, Topic.refresh: true
        case Topic.takeSnapshot: source != Self.evaluatorSource
        case Topic.snapshot: data?["request"] != nil
        default: topic.hasPrefix(Topic.replyPrefix)
        }
    }
}
