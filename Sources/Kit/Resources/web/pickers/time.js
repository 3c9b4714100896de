import { chips, input, select } from "/scripts/parts.js";
import { capitalised, tr, weekdays } from "/scripts/text.js";

const TIME = "\\d\\d:\\d\\d|midnight|dawn|sunrise|sunset|dusk";
const DAYS = ["mon", "tue", "wed", "thu", "fri", "sat", "sun"];

const readTime = (name, time, otherwise) => ({
  [`${name}By`]: /^(dawn|sun|dusk)/.test(time ?? "") ? time : "clock",
  [name]: /\d/.test(time ?? "") ? time : time === "midnight" ? "00:00" : otherwise,
});

const writeTime = (name, values) => (values[`${name}By`] === "clock" ? values[name] : values[`${name}By`]);

function timeFields(label, name, values) {
  const sun = [["dawn", tr("dawn")], ["sunrise", tr("sunrise")], ["sunset", tr("sunset")], ["dusk", tr("dusk")]];
  return [
    select(label, `${name}By`, values[`${name}By`], [["clock", tr("a time of day")], ...sun]),
    values[`${name}By`] === "clock" && input(`${label}: ${tr("time of day")}`, name, values[name], { type: "time" }),
  ];
}

function readDays(list) {
  const ranges = list.replace("weekdays", "mon..fri").replace("weekends", "sat..sun").split(", ");
  const days = ranges.map((range) => {
    const [first, last = first] = range.split("..").map((day) => DAYS.indexOf(day));
    return first < 0 || last < 0 ? null : DAYS.filter((_, day) => (day - first + 7) % 7 <= (last - first + 7) % 7);
  });
  return days.includes(null) ? null : { days: days.flat() };
}

export default [
  {
    title: tr("Time"),
    order: 10,
    example: () => "between 09:00 and 18:00",
    read(words) {
      const match = words.match(new RegExp(`^(between|after|before|at) (${TIME})(?: and (${TIME}))?$`));
      return match && { how: match[1], ...readTime("start", match[2], "09:00"), ...readTime("end", match[3], "18:00") };
    },
    fields: (values) => [
      select(tr("When"), "how", values.how, [["between", tr("between")], ["after", tr("after")], ["before", tr("before")], ["at", tr("exactly at")]]),
      ...timeFields(values.how === "between" ? tr("From") : tr("Time"), "start", values),
      ...(values.how === "between" ? timeFields(tr("To"), "end", values) : []),
    ],
    write: (values) => `${values.how} ${writeTime("start", values)}${values.how === "between" ? ` and ${writeTime("end", values)}` : ""}`,
  },
  {
    title: tr("Days"),
    order: 11,
    example: () => "on weekdays",
    read: (words) => words.startsWith("on ") && readDays(words.slice(3)),
    fields: ({ days }) => [chips(tr("On"), "days", days, DAYS.map((day, index) => [day, weekdays()[index]]))],
    write: ({ days }) => (days.length ? `on ${days.join(", ")}` : ""),
  },
  {
    title: tr("Date"),
    order: 12,
    example: () => `on ${new Date(Date.now() + 864e5).toLocaleDateString("sv")}`,
    read: (words) => words.match(/^on (?<date>\d{4}-\d\d-\d\d)$/)?.groups,
    fields: ({ date }) => [input(tr("On"), "date", date, { type: "date" })],
    write: ({ date }) => `on ${date}`,
  },
  {
    title: tr("Daylight"),
    order: 13,
    example: () => "daylight",
    read: (words) => words.match(/^(?<light>daylight|dark)$/)?.groups,
    fields: ({ light }) => [chips(tr("It is"), "light", light, [["daylight", capitalised(tr("daylight"))], ["dark", capitalised(tr("dark"))]])],
    write: ({ light }) => light,
  },
];
