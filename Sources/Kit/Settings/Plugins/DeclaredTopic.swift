import Bus
import Notation
import Text

/// A topic that a manifest says its plugin publishes.
package struct DeclaredTopic: Sendable {
    package struct Field: Sendable {
        package let name: String
        package let type: FieldType
        fileprivate let ownLabel: String?

        package var label: String { ownLabel.map(translated) ?? name }
    }

    /// The topic. For one that ends in a name of the user's, as `snow/NAME` does, it is all before that name.
    package let stem: String
    package let fields: [Field]
    /// The key of the setting from which the names come, such as `snow.NAME`. Without it, the user types one.
    package let namingKey: String?
    /// A name to start from.
    package let example: String?
    private let ownTitle: String?
    private let ownNameLabel: String?

    init(_ data: JSONObject) throws {
        try data.refuseMisspellings(of: "topic fields labels names example title name_label")
        let topic: String = try data.required("topic")
        guard !topic.isEmpty, !topic.hasSuffix("/"), !Topic.isEvent(topic), !topic.contains(where: "#+".contains) else {
            throw Fault(tr("\"\(topic)\" is not a sensor's topic"))
        }
        stem = topic.hasSuffix("/NAME") ? String(topic.dropLast("NAME".count)) : topic
        let types: JSONObject = try data.optional("fields") ?? [:]
        let labels: JSONObject = try data.optional("labels") ?? [:]
        fields = try types.keys.map { try Field(name: $0, type: types.required($0), ownLabel: labels.optional($0)) }
        namingKey = try data.optional("names")
        example = try data.optional("example")
        ownTitle = try data.optional("title")
        ownNameLabel = try data.optional("name_label")
    }

    /// What its picker in the app is called.
    package var title: String? { ownTitle.map(translated) }
    package var nameLabel: String? { ownNameLabel.map(translated) }

    package func covers(_ topic: String) -> Bool { stem.hasSuffix("/") ? topic.hasPrefix(stem) : topic == stem }
}
