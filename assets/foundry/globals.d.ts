// What Foundry gives a module's script.
declare const CONFIG: any, Hooks: any, foundry: any, game: any, ui: any;
