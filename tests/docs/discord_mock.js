// A stand-in for the parts of discord.js that the sample bot uses. It connects to nothing. On login it sends the bot's
// own command once for each argument of the process, and prints each reply.
export const ApplicationCommandOptionType = { String: 3 };
export const Events = { ClientReady: "ready", InteractionCreate: "interactionCreate" };
export const GatewayIntentBits = { Guilds: 1 };
export const MessageFlags = { Ephemeral: 64 };

export class Client {
  #listeners = new Map();

  on(event, listener) {
    this.#listeners.set(event, listener);
  }

  once(event, listener) {
    this.on(event, listener);
  }

  async login() {
    const application = { commands: { create: async (command) => command } };
    const command = await this.#listeners.get(Events.ClientReady)({ application });
    for (const typed of process.argv.slice(2)) {
      await this.#listeners.get(Events.InteractionCreate)({
        commandName: command.name,
        isChatInputCommand: () => true,
        options: { getString: (name) => (name === command.options[0].name ? typed : null) },
        reply: async (message) => console.log(JSON.stringify(message)),
      });
    }
  }
}
