package io.tieredcache.servers.driver;

import io.tieredcache.fixtures.ServerKind;
import java.lang.reflect.Method;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.extension.Extension;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.InvocationInterceptor;
import org.junit.jupiter.api.extension.ParameterContext;
import org.junit.jupiter.api.extension.ParameterResolver;
import org.junit.jupiter.api.extension.ReflectiveInvocationContext;
import org.junit.jupiter.api.extension.TestTemplateInvocationContext;
import org.junit.jupiter.api.extension.TestTemplateInvocationContextProvider;

/** Implements {@link OnEachServer} and {@link InEachServer}. */
final class EachServer implements TestTemplateInvocationContextProvider {

    @Override
    public boolean supportsTestTemplate(ExtensionContext context) {
        return true;
    }

    @Override
    public Stream<TestTemplateInvocationContext> provideTestTemplateInvocationContexts(ExtensionContext context) {
        OnEachServer outside = context.getRequiredTestMethod().getAnnotation(OnEachServer.class);
        List<ServerKind> lacking = outside == null ? List.of() : List.of(outside.except());
        return Site.kinds().stream().filter(kind -> !lacking.contains(kind)).map(Run::new);
    }

    @Override
    public boolean mayReturnZeroTestTemplateInvocationContexts(ExtensionContext context) {
        return true;
    }

    private record Run(ServerKind kind)
            implements TestTemplateInvocationContext, ParameterResolver, InvocationInterceptor {
        @Override
        public String getDisplayName(int index) {
            return kind.toString();
        }

        @Override
        public List<Extension> getAdditionalExtensions() {
            return List.of(this);
        }

        @Override
        public boolean supportsParameter(ParameterContext parameter, ExtensionContext context) {
            return parameter.getParameter().getType() == Node.class;
        }

        @Override
        public Node resolveParameter(ParameterContext parameter, ExtensionContext context) {
            return SharedSite.of(context).node(kind);
        }

        @Override
        public void interceptTestTemplateMethod(
                Invocation<Void> invocation, ReflectiveInvocationContext<Method> test, ExtensionContext context)
                throws Throwable {
            InEachServer inside = test.getExecutable().getAnnotation(InEachServer.class);
            if (inside == null) {
                invocation.proceed();
                return;
            }
            invocation.skip();
            SharedSite.of(context)
                    .node(kind)
                    .as(inside.caller())
                    .call(test.getTargetClass(), test.getExecutable().getName());
        }
    }
}
