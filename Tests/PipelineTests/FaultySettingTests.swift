import Bus
import TestSupport
import Testing

struct FaultySettingTests {
    @Test func theEarlierSettingsHoldWhileOneIsFaulty() throws {
        let box = try Sandbox()
        try box.opp("config", "set", "timezone", "Asia/Tokyo")
        try box.opp("add", "Tea", "on 2097-03-04 and at 09:00")
        _ = try box.write("config", "timezone = Asia/Tokyo\nunits = furlongs\n")
        _ = try box.run("opp", "add", "Tax", "anytime; by 2097-03-04 09:00")
        let tax = try #require(box.opp("list", "tax", "--json").jsonObjects.first)
        #expect(tax["due"] == "2097-03-04T00:00:00Z")
    }
}
