import Bus
import Notation
import Text

package enum Retrieval: String, Keyword { case off, home, roaming }

extension Setting<Bool> {
    package static let messages = flag(
        "messages", tr("send and receive SMS and MMS by this machine's modem"), default: "off")
    package static let deliveryReports = flag(
        "messages.delivery-reports", tr("ask for word of delivery"), default: "off")
}

extension Setting<Retrieval> {
    package static let retrieval = Self(
        "messages.auto-retrieve", tr("fetch an MMS unasked: off, on the home network, or also roaming"),
        default: "home", read: Retrieval.init(typed:))
}

extension Setting<String> {
    package static let contacts = Self(
        "messages.contacts", tr("a folder of vCards"), default: "~/.contacts", read: Literal.path)
    package static let country = Self("messages.country", tr("the country of numbers without one, if not the SIM's")) {
        text in
        guard text.count == 2, text.allSatisfy({ $0.isASCII && $0.isLetter }) else {
            throw text.json.isNot(tr("a country's code, such as SE"))
        }
        return text.uppercased()
    }
    package static let owner = Self("messages.owner", tr("the number that gets alerts by SMS, and may answer them")) {
        text in
        guard !text.contains(where: \.isLetter), text.count(where: \.isNumber) >= 3 else {
            throw text.json.isNot(tr("a phone number"))
        }
        return text
    }
    package static let apn = Self("messages.apn", tr("your carrier's access point for MMS")) { $0 }
    package static let mmsc = url("messages.mmsc", tr("its MMS centre"))
    package static let mmsProxy = Self("messages.proxy", tr("its MMS proxy, as HOST:PORT")) {
        try HostAndPort($0).description
    }
}
