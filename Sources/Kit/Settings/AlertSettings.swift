import Bus
import Linux
import Notation
import Text

extension Setting<String> {
    package static let ntfy = Self("ntfy.url", tr("an ntfy topic, as https://SERVER/TOPIC"), isSecret: true) { text in
        let url = try Literal.url(text)
        let topic = String(url.urlPath).lastPathPart
        guard (1...56).contains(topic.count), topic.allSatisfy({ $0.isASCII && $0.isNameCharacter }) else {
            throw Fault(tr("it must end in a topic of at most 56 letters, digits, - and _"))
        }
        return url
    }
    package static let ntfyToken = Self("ntfy.token", tr("an access token for it"), isSecret: true) { $0 }
}

extension Setting<Bool> {
    package static let ntfyClears = Self(
        "ntfy.clear", tr("take an alert off the phone once it is answered elsewhere"), default: "on", read: Literal.flag
    )
}

extension Setting<[String]> {
    package static let command = Self("notifier.command", tr("a program that is given each alert as JSON")) { text in
        if text.hasPrefix("/") || text.hasPrefix("~/"), Files.exists(Environment.absolute(text)) {
            return [Environment.absolute(text)]
        }
        var scanner = Scanner(text)
        var words = [String]()
        while !scanner.isAtEnd, let word = try scanner.takeQuoted() ?? scanner.take(while: { !$0.isWhitespace }) {
            words.append(word.hasPrefix("~/") ? Environment.absolute(word) : word)
        }
        guard !words.isEmpty else { throw text.json.isNot(tr("a command")) }
        return words
    }
}
