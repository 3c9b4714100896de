import Bus
import TestSupport
import Testing

struct LineTests {
    @Test(arguments: [
        ("2027-03-01T08:00:00Z", "2027-03-01T08:00:00Z"), ("2027-03-01T00:15:00+05:45", "2027-02-28T18:30:00Z"),
        ("2028-02-29t23:59:59.25-01:00", "2028-03-01T00:59:59.250000Z"),
        ("1969-12-31 23:59:59z", "1969-12-31T23:59:59Z"),
        ("2027-03-01T08:00:00.123456789123+0100", "2027-03-01T07:00:00.123456789Z"),
    ])
    func timesAreWrittenInUTC(given: String, written: String) {
        #expect(Timestamp(given)?.description == written)
    }

    @Test(arguments: [
        "", "2027-03-01", "2027-03-01T08:00:00", "2027-02-29T08:00:00Z", "2027-03-01T24:00:00Z",
        "2027-03-01T08:00:00Zx",
    ])
    func impossibleTimesAreRefused(text: String) {
        #expect(Timestamp(text) == nil)
    }

    @Test func everyDayKnowsItsDate() {
        var expected = Day(year: 1599, month: 1, day: 1)
        for year in 1599...2401 {
            for month in 1...12 {
                let isLeap = year % 4 == 0 && (year % 100 != 0 || year % 400 == 0)
                let length = [31, isLeap ? 29 : 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31][month - 1]
                #expect(expected.date == (year, month, 1))
                #expect(expected.advanced(by: length - 1).date == (year, month, length))
                expected = expected.advanced(by: length)
            }
        }
        #expect(Day(year: 2027, month: 3, day: 1).weekday == 0)
    }

    @Test func aLineReadsBackAsItWasWritten() throws {
        let text =
            #"{"at":"2027-03-01T08:00:00Z","topic":"門","data":{"b":[1,2.5,null],"a":"\"\n\u001b"},"ttl_s":60,"source":"x"}"#
        #expect(try Line(parsing: text).description == text)
        #expect(
            try Line(parsing: #"{"topic":"door","data":null,"extra":1}"#).description
                == #"{"topic":"door","data":null}"#)
    }

    @Test(arguments: [
        ("[]", "[] is not an object"), ("{", "not valid JSON"), (#"{"data":{}}"#, #""topic" is missing"#),
        (#"{"topic":"door"}"#, #""data" is missing"#), (#"{"topic":"door","data":3}"#, "data: 3 is not an object"),
        (#"{"topic":"door","data":{},"ttl_s":-1}"#, "ttl_s: -1 is not"),
        (#"{"at":5,"topic":"tick"}"#, "at: 5 is not a time"),
    ])
    func aBadLineNamesItsFault(text: String, fault: String) {
        #expect(#expect(throws: Fault.self) { try Line(parsing: text) }?.description.hasPrefix(fault) == true)
    }

    @Test func nestingStopsAt64() throws {
        func nested(_ depth: Int) -> String {
            String(repeating: "[", count: depth) + String(repeating: "]", count: depth)
        }
        _ = try JSON(parsing: nested(64))
        for depth in [65, 5000] {
            #expect(throws: Fault("nested more than 64 deep")) { try JSON(parsing: nested(depth)) }
        }
    }

    @Test(arguments: [
        ("#", "a/b", true), ("calendar/#", "calendar", true), ("calendar/#", "calendar/a/b", true),
        ("calendar/#", "calendars", false),
        ("a/+/c", "a/b/c", true), ("a/+", "a/b/c", false), ("weather", "weather/x", false),
    ])
    func filtersMatchAsInMQTT(filter: String, topic: String, matches: Bool) throws {
        #expect(try TopicFilter(filter).matches(topic) == matches)
    }

    @Test(arguments: [
        (#""location","data":{"lat":0,"lon":0}"#, 43200), (#""weather","data":{}"#, 5400),
        (#""weather","data":{},"ttl_s":7"#, 7),
        (#""forecast","data":{"periods":[]}"#, 43200),
        (#""calendar/a","data":{"from":"1970-01-01T00:00:00Z","to":"1970-01-01T00:01:00Z","events":[]}"#, 60),
    ])
    func eachTopicGoesStaleInItsOwnTime(rest: String, seconds: Int) throws {
        let reading = try Reading(Line(parsing: #"{"at":"1970-01-01T00:00:00Z","topic":\#(rest)}"#))
        #expect(reading.isFresh(at: Instant(seconds: seconds - 1)))
        #expect(!reading.isFresh(at: Instant(seconds: seconds)))
    }
}
