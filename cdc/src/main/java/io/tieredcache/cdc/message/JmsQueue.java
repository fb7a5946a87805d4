package io.tieredcache.cdc.message;

import jakarta.jms.Connection;
import jakarta.jms.ConnectionFactory;
import jakarta.jms.Destination;
import jakarta.jms.JMSException;
import jakarta.jms.Session;
import java.util.function.Consumer;

/** Sends persistent messages. The server's connection factory pools the connections, and joins the caller's transaction. */
public final class JmsQueue implements Consumer<String> {
    private final ConnectionFactory factory;
    private final Destination queue;
    private final String name;

    private JmsQueue(ConnectionFactory factory, Destination queue, String name) {
        this.factory = factory;
        this.queue = queue;
        this.name = name;
    }

    /** Takes objects, so that its caller can be loaded where the JMS API is absent. */
    public static Consumer<String> of(Object factory, Object queue, String name) {
        return new JmsQueue((ConnectionFactory) factory, (Destination) queue, name);
    }

    @Override
    public void accept(String message) {
        try (Connection connection = factory.createConnection();
                Session session = connection.createSession()) {
            session.createProducer(queue).send(session.createTextMessage(message));
        } catch (JMSException | RuntimeException e) {
            throw new IllegalStateException(
                    "An eviction could not be sent to " + name + ", so the transaction must not commit", e);
        }
    }
}
