package dev.assay.cli.scan;

import dev.assay.engine.scan.Outcome;
import java.io.IOException;
import java.io.OutputStream;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import javax.xml.stream.XMLOutputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamWriter;

/** Writes a scan as JUnit XML: a suite for each dataset. JUnit knows no warning, so that is a pass with output. */
final class JUnitFile {
    /** A test case. {@code element} is what it holds, or empty for a pass. */
    private record Case(String name, String element, String message, String detail) {}

    private JUnitFile() {}

    static void write(Report report, OutputStream out) throws IOException {
        Map<String, List<Case>> suites = new LinkedHashMap<>();
        report.byDataset()
                .forEach((title, outcomes) -> suites.put(
                        title, outcomes.stream().map(JUnitFile::toCase).toList()));
        List<Case> errors = report.log().lines().stream()
                .filter(line -> line.level() == Log.Level.ERROR)
                .map(line -> new Case(line.message(), "error", line.message(), ""))
                .toList();
        if (!errors.isEmpty()) {
            suites.put("files and configuration", errors);
        }
        try {
            XMLStreamWriter xml = XMLOutputFactory.newDefaultFactory().createXMLStreamWriter(out, "UTF-8");
            xml.writeStartDocument("UTF-8", "1.0");
            start(
                    xml,
                    "testsuites",
                    report.source(),
                    suites.values().stream().flatMap(List::stream).toList());
            xml.writeAttribute(
                    "time",
                    BigDecimal.valueOf(
                                    Duration.between(report.start(), report.end())
                                            .toMillis(),
                                    3)
                            .toPlainString());
            for (Map.Entry<String, List<Case>> suite : suites.entrySet()) {
                start(xml, "testsuite", suite.getKey(), suite.getValue());
                for (Case each : suite.getValue()) {
                    write(xml, report.source() + "." + suite.getKey(), each);
                }
                xml.writeEndElement();
            }
            xml.writeEndDocument();
            xml.close();
            out.write('\n');
        } catch (XMLStreamException e) {
            throw new IOException(e.getMessage(), e);
        }
    }

    private static Case toCase(Outcome outcome) {
        String value = Report.value(outcome);
        String measured = value.isEmpty() ? "" : "The value is " + value + " (" + outcome.threshold() + "). ";
        String message = (measured + outcome.reason()).strip();
        String detail =
                outcome.check().location() + "\n" + outcome.check().origin().definition();
        return switch (outcome.state()) {
            case PASS -> new Case(outcome.name(), "", "", "");
            case WARN -> new Case(outcome.name(), "system-out", "", "Warning: " + message + "\n" + detail);
            case FAIL -> new Case(outcome.name(), "failure", message, detail);
            case ERROR -> new Case(outcome.name(), "error", message, detail);
            case SKIPPED -> new Case(outcome.name(), "skipped", message, "");
        };
    }

    private static void start(XMLStreamWriter xml, String element, String name, List<Case> cases)
            throws XMLStreamException {
        xml.writeCharacters("\n");
        xml.writeStartElement(element);
        xml.writeAttribute("name", legal(name));
        xml.writeAttribute("tests", Integer.toString(cases.size()));
        xml.writeAttribute("failures", count(cases, "failure"));
        xml.writeAttribute("errors", count(cases, "error"));
        xml.writeAttribute("skipped", count(cases, "skipped"));
    }

    private static void write(XMLStreamWriter xml, String className, Case test) throws XMLStreamException {
        xml.writeCharacters("\n  ");
        xml.writeStartElement("testcase");
        xml.writeAttribute("classname", legal(className));
        xml.writeAttribute("name", legal(test.name()));
        if (!test.element().isEmpty()) {
            xml.writeStartElement(test.element());
            if (!test.message().isEmpty()) {
                xml.writeAttribute("message", legal(test.message()));
            }
            xml.writeCharacters(legal(test.detail()));
            xml.writeEndElement();
        }
        xml.writeEndElement();
    }

    private static String count(List<Case> cases, String element) {
        return Long.toString(
                cases.stream().filter(each -> each.element().equals(element)).count());
    }

    // XML cannot hold most control characters, even escaped.
    private static String legal(String text) {
        return text.replaceAll("[^\\t\\n\\x20-\\x{D7FF}\\x{E000}-\\x{FFFD}\\x{10000}-\\x{10FFFF}]", " ");
    }
}
