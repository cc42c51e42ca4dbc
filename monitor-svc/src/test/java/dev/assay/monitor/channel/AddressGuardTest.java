package dev.assay.monitor.channel;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.assay.metadata.channel.ChannelUrl;
import dev.assay.metadata.channel.RefusedAddressException;
import java.net.InetAddress;
import java.net.UnknownHostException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The guard as a function: no name is looked up, and nothing connects. */
class AddressGuardTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "169.254.7.7",
                "[fe80::1]",
                "[FEBF::1]",
                "[::ffff:169.254.7.7]",
                "[::ffff:a9fe:707]",
                "[::a9fe:707]",
                "[64:ff9b::a9fe:707]",
                "[2002:a9fe:707::]"
            })
    void linkLocalAddressIsRefused(String host) {
        assertThatThrownBy(() -> ChannelUrl.parse("http://" + host + "/")).hasMessageContaining("link-local");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "http://2851997447/hush",
                "http://0xA9FE0707/hush",
                "http://0251.0376.7.7/hush",
                "http://169.254.1799/hush",
                "http://169.254.7.7./hush",
                "http://%31%36%39.254.7.7/hush",
                "http://１６９.254.7.7/hush",
                "http://[fe80::1%25eth0]/hush",
                "http://example.com:hush@169.254.7.7/",
                "http://0.0.0.0/hush",
                "file:///hush",
                "example.com/hush",
                "http://example.com:99999/hush",
                "http://example.com/hush\r\nHost: other"
            })
    void disguisedOrMalformedAddressIsRefusedWithoutBeingQuoted(String url) {
        assertThatThrownBy(() -> ChannelUrl.parse(url))
                .isInstanceOf(RefusedAddressException.class)
                .hasMessageNotContaining("hush")
                .hasNoCause();
    }

    @ParameterizedTest
    @CsvSource({
        "HTTPS://Hooks.Example.com/a?key=K#x, hooks.example.com, 443, /a?key=K",
        "http://127.0.0.1:9000, 127.0.0.1, 9000, /",
        "http://10.0.0.5/告警, 10.0.0.5, 80, /%E5%91%8A%E8%AD%A6",
        "http://32.2.169.254/, 32.2.169.254, 80, /",
        "http://[::1]:81/, [::1], 81, /",
        "http://alert_relay/in, alert_relay, 80, /in"
    })
    void publicPrivateAndLoopbackAddressesAreAllowed(String url, String host, int port, String target) {
        assertThat(ChannelUrl.parse(url)).isEqualTo(new ChannelUrl(port == 443, host, port, target));
    }

    @Test
    void nameIsRefusedIfAnyOfItsAddressesIsLinkLocal() throws UnknownHostException {
        InetAddress internal = InetAddress.getByAddress(new byte[] {10, 0, 0, 5});
        InetAddress linkLocal = InetAddress.getByAddress(new byte[] {(byte) 169, (byte) 254, 7, 7});

        assertThat(Poster.permitted(internal)).containsExactly(internal);
        assertThatThrownBy(() -> Poster.permitted(internal, linkLocal)).isInstanceOf(RefusedAddressException.class);
    }
}
