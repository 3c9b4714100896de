import Linux
import TestSupport
import Testing

struct ServerManualTests {
    @Test func theSettingsAreThoseOfTheCode() throws {
        let folder = projectRoot + "/Sources/Plugins/server"
        let policy = try Files.text(at: folder + "/server/Policy.swift", limit: 1 << 20)
        let keys = try #require(policy.firstMatch(of: #/keys = \[([^\]]*)/#)).1.matches(of: #/"(.*?)"/#).map(\.1)
        let page = try Files.text(at: folder + "/README.md", limit: 1 << 20)
        let table = try #require(page.split(separator: "\n\n").first { $0.hasPrefix("| key | default |") })
        let firstCells = table.split(separator: "\n").map { $0.split(separator: "|")[0] }
        #expect(firstCells.flatMap { $0.matches(of: #/`(.*?)`/#).map(\.1) }.sorted() == keys.sorted())
    }
}
