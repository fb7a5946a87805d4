package io.tieredcache.cdc.it;

import io.tieredcache.it.support.Narayana;
import java.lang.reflect.Proxy;
import java.util.Hashtable;
import javax.naming.Context;
import javax.naming.NameNotFoundException;
import javax.naming.spi.InitialContextFactory;
import org.apache.activemq.artemis.jms.client.ActiveMQXAConnectionFactory;
import org.jboss.narayana.jta.jms.ConnectionFactoryProxy;
import org.jboss.narayana.jta.jms.TransactionHelperImpl;

/** What a server binds: a queue, and a connection factory that joins the caller's transaction. */
public final class Jndi implements InitialContextFactory {
    static final String QUEUE = "jms/evictions";
    private static final String BROKER = "test.broker";

    static AutoCloseable bind(String brokerUrl) {
        System.setProperty(BROKER, brokerUrl);
        System.setProperty(Context.INITIAL_CONTEXT_FACTORY, Jndi.class.getName());
        return () -> System.clearProperty(Context.INITIAL_CONTEXT_FACTORY);
    }

    @Override
    public Context getInitialContext(Hashtable<?, ?> environment) {
        return (Context) Proxy.newProxyInstance(
                getClass().getClassLoader(),
                new Class<?>[] {Context.class},
                (proxy, method, arguments) ->
                        method.getName().equals("lookup") ? lookUp(arguments[0].toString()) : null);
    }

    private static Object lookUp(String name) throws NameNotFoundException {
        return switch (name) {
            case QUEUE -> Broker.QUEUE;
            case "java:comp/DefaultJMSConnectionFactory" ->
                new ConnectionFactoryProxy(
                        new ActiveMQXAConnectionFactory(System.getProperty(BROKER)),
                        new TransactionHelperImpl(Narayana.manager()));
            case "java:/TransactionManager" -> Narayana.manager();
            case "java:/TransactionSynchronizationRegistry" -> Narayana.registry();
            default -> throw new NameNotFoundException(name);
        };
    }
}
