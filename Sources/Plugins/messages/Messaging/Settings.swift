import Bus
import Notation
import Settings
import Text

package enum Retrieval: String, Keyword {
    case off, home, roaming
}

package enum MessageRoute: String, Keyword {
    case modem, kdeconnect
}

extension Config {
    /// Nil while messages are off. To choose a route switches them on, unless they have been switched off outright.
    package var route: MessageRoute? {
        get throws {
            let chosen = try optional(.route)
            let isOn = try given(Setting.messages) == nil ? chosen != nil : value(.messages)
            return isOn ? chosen ?? .modem : nil
        }
    }
}

extension Setting<MessageRoute> {
    package static let route = Self(declared: "messages.via", read: MessageRoute.init(typed:))
}

extension Setting<Bool> {
    package static let threadReminders = Self(declared: "messages.remind", read: Literal.flag)
    package static let messages = Self(declared: "messages", read: Literal.flag)
    package static let deliveryReports = Self(declared: "messages.delivery-reports", read: Literal.flag)
}

extension Setting<Retrieval> {
    package static let retrieval = Self(declared: "messages.auto-retrieve", read: Retrieval.init(typed:))
}

extension Setting<String> {
    package static let contacts = Self(declared: "messages.contacts", read: Literal.path)
    package static let country = Self(declared: "messages.country") { text in
        guard text.count == 2, text.allSatisfy({ $0.isASCII && $0.isLetter }) else {
            throw text.json.isNot(tr("a country's code, such as SE"))
        }
        return text.uppercased()
    }
    package static let owner = Self(declared: "messages.owner", read: phoneNumber)
    package static let ownNumber = Self(declared: "messages.number", read: phoneNumber)
    package static let phoneName = Self(declared: "messages.phone") { $0 }
    package static let apn = Self(declared: "messages.apn") { $0 }
    package static let mmsc = Self(declared: "messages.mmsc", read: Literal.url)
    package static let mmsProxy = Self(declared: "messages.proxy") { try HostAndPort($0).description }

    private static func phoneNumber(_ text: String) throws -> String {
        guard !text.contains(where: \.isLetter), text.count(where: \.isNumber) >= 3 else {
            throw text.json.isNot(tr("a phone number"))
        }
        return text
    }
}

extension Topic {
    /// The notifier hands over an alert to be sent to the owner.
    package static let textAlert = "do/messages/alert"
    /// `opp sms` has changed the database.
    package static let messagesChanged = "do/messages/changed"
}
