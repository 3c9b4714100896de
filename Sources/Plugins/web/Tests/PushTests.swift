import Bus
import Crypto
import Testing
import WebAccess

struct PushTests {
    private static let receiver =
        "BCVxsr7N_eNgVRqvHtD0zTZsEc6-VV-JvLexhqUzORcxaOzi6-AYWXvTBHm4bjyPjs7Vd8pZGH6SRpkNtoIAiw4"

    private func subscription(to endpoint: String = "https://push.example/a", key: String = receiver) throws
        -> PushSubscription
    {
        let keys = JSONObject(["p256dh": key, "auth": "BTBZMqHH6r4Tts7J_aSIgg"])
        return try PushSubscription(data: JSONObject(["endpoint": endpoint, "keys": keys]))
    }

    /// The example in section 5 of RFC 8291.
    @Test func theStandardsOwnExampleIsMadeByteForByte() throws {
        let sender = try P256Key(secret: #require([UInt8](base64: "yfWPiYE-n46HLnH0KqZOF1fJJU3MYrct3AELtAQ-oRw")))
        let salt = try #require([UInt8](base64: "DGv6ra1nlYgDCS1FRnbzlw"))
        let body = try subscription().encrypt("When I grow up, I want to be a watermelon", from: sender, salt: salt)
        let expected =
            "DGv6ra1nlYgDCS1FRnbzlwAAEABBBP4z9KsN6nGRTbVYI_c7VJSPQTBtkgcy27mlmlMoZIIgDll6e3vCYLocInmYWAmS6TlzAC8wEqKK"
            + "6PBru3jl7A_yl95bQpu6cVPTpK4Mqgkf1CXztLVBSt2Ks3oZwbuwXPXLWyouBWLVWGNWQexSgSxsj_Qulcy4a-fN"
        #expect(body.base64URL == expected)
    }

    @Test func theLongestTextFillsAPushAndNoTwoPushesAreAlike() throws {
        let text = String(repeating: "x", count: PushSubscription.mostBytes)
        #expect(try subscription().encrypt(text).count == 4096)
        #expect(try subscription().encrypt("a") != subscription().encrypt("a"))
    }

    @Test func aSubscriptionThatCannotBeUsedIsRefused() {
        #expect(throws: Fault.self) { try subscription(to: "http://push.example/a") }
        #expect(throws: Fault.self) { try subscription(key: "short") }
        #expect(throws: Fault.self) { try subscription(key: Self.receiver.replacing("CV", with: "AA")).encrypt("") }
    }
}
