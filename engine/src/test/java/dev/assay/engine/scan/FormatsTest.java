package dev.assay.engine.scan;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.engine.check.Format;
import dev.assay.engine.dialect.Dialect;
import dev.assay.testkit.TestServer;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class FormatsTest {
    // Format, then texts that it accepts, then texts that it refuses.
    private static final String EXAMPLES = """
            integer                   | 12;- 3; +04                  | 1.0;1e2;-
            positive integer          | 0;+8                         | -8
            negative integer          | 0;-8                         | 8
            decimal                   | 3;3.25;,5                    | 3.;1,000.5
            positive decimal          | 0,0;+2.5                     | -2.5
            negative decimal          | 0.00;-2,5                    | 0.1
            decimal point             | -3.25                        | 3,25
            positive decimal point    | .25                          | -.25
            negative decimal point    | -.25                         | -,25
            decimal comma             | -3,25                        | 3.25
            positive decimal comma    | 3,25                         | -3,25
            negative decimal comma    | -3,25                        | 3,25
            percentage                | 300%;-2,5 %                  | 30;%
            positive percentage       | 30%                          | -30%
            negative percentage       | -30%;0%                      | 30%
            percentage point          | 2.5%                         | 2,5%
            positive percentage point | +2.5%                        | -2.5%
            negative percentage point | -2.5%                        | 2.5%
            percentage comma          | 2,5%                         | 2.5%
            positive percentage comma | 2,5%                         | -2,5%
            negative percentage comma | -2,5%                        | -2.5%
            money                     | 9,5 NOK;9jpy                 | 9 Nok;NOK 9;9
            money point               | 12,000.5 NOK                 | 12000.5 NOK;12x5 NOK
            money comma               | 12.000,5 NOK                 | 12,000.5 NOK
            date us                   | 7/24/1999                    | 24/7/1999
            date eu                   | 24.07.99                     | 07.24.99
            date inverse              | 1999-7-24                    | 3999-07-24
            date iso 8601             | 19990724;1999-W30-6;1999-205T07:05:01,5-03:30 | 1999-7-24;1999-07-24t07;1999-367
            time 24h                  | 17:5;17:05:09.1              | 25:00
            time 24h nosec            | 17:05                        | 17:05:09
            time 12h                  | 7:05;12:05:09                | 17:05
            time 12h nosec            | 7:05                         | 7:05:09
            timestamp 24h             | 17:05:09                     | 17:05
            timestamp 12h             | 7:05:09                      | 17:05:09
            uuid                      | 0a1B2c3D-0000-4000-8000-00000000ffff | 0a1b2c3d-0000-4000-8000-00000000fffg
            ip address                | 203.0.113.9                  | 203.0.113.256
            ipv4 address              | 203.0.113.09                 | 203.0.113
            ipv6 address              | 2001:db8::9;1:2:3:4:5:6:7:8;::203.0.113.9 | 1::2::3;1:2:3:4::5:6:7:8
            email                     | søren+x@example.com;a@b.travel | a@b;a@b@c.com;文@example.com
            phone number              | +1 (303) 555-0199;555 0199   | 3035550199
            credit card number        | 4111 1111 1111 1111          | x4111111111111111
            """;

    @ParameterizedTest
    @EnumSource
    void everyFormatMeansTheSameOnEveryEngine(TestServer server) {
        try (Shop shop = new Shop(server)) {
            Dialect dialect = shop.source.session().dialect();
            List<Format> covered = new ArrayList<>();
            for (String line : EXAMPLES.lines().toList()) {
                String[] parts = line.split(" *\\| *");
                Format format = Format.named(parts[0]).orElseThrow();
                covered.add(format);
                List<String> accepted = List.of(parts[1].split(";"));
                String matching = Stream.of(accepted, List.of(parts[2].split(";")), List.of("", accepted.get(0) + "\n"))
                        .flatMap(List::stream)
                        .map(text -> "SELECT " + dialect.literal(text) + " AS sample")
                        .collect(joining(
                                " UNION ALL ",
                                "SELECT sample FROM (",
                                ") samples WHERE " + dialect.hasFormat("sample", format)));

                assertThat(shop.source.session().query(matching, row -> row.getString(1)))
                        .as(parts[0])
                        .containsExactlyInAnyOrderElementsOf(accepted);
            }
            assertThat(covered).containsExactly(Format.values());
        }
    }
}
