package dev.assay.master.account;

import dev.assay.testkit.IdentityProviderStandIn;
import io.quarkus.test.common.QuarkusTestResource;
import io.quarkus.test.common.QuarkusTestResourceLifecycleManager;
import java.util.HashMap;
import java.util.Map;

/** The provider that the master of the tests trusts. */
@QuarkusTestResource(IdentityProviderResource.class)
public class IdentityProviderResource implements QuarkusTestResourceLifecycleManager {
    private IdentityProviderStandIn provider;

    @Override
    public Map<String, String> start() {
        provider = new IdentityProviderStandIn();
        Map<String, String> settings = new HashMap<>(provider.asEnvironment());
        settings.put("ASSAY_OIDC_EDITORS", "data-team, analyst@example.com");
        settings.put("ASSAY_OIDC_VIEWERS", "staff");
        return settings;
    }

    @Override
    public void inject(TestInjector injector) {
        injector.injectIntoFields(provider, new TestInjector.MatchesType(IdentityProviderStandIn.class));
    }

    @Override
    public void stop() {
        provider.close();
    }
}
