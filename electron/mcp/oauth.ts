import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { createServer, type Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import type {
  OAuthClientInformationMixed,
  OAuthClientMetadata,
  OAuthClientProvider,
  OAuthDiscoveryState,
  OAuthTokens,
} from '@modelcontextprotocol/client';
import { abortable } from '../../src/shared/async';
import { CodedError } from '../../src/shared/errors';
import { msg } from '../../src/shared/i18n';
import type { RemoteEntry } from '../../src/shared/servers';
import type { Secrets } from '../system/secrets';
import { loggerFor, type Log } from './server-log';

interface Stored {
  client?: OAuthClientInformationMixed;
  tokens?: OAuthTokens;
}

/** All are registered, since some authorization servers match the redirect's port too. The first free one is used. */
const PORTS = [33428, 33429, 33430] as const;
const SIGN_IN_TIMEOUT_MS = 5 * 60_000;
const callbackUrl = (port: number): string => `http://127.0.0.1:${port}/callback`;

export function oauthKey(id: string, entry: RemoteEntry): string {
  return `oauth:${id} ${entry.url.split('?')[0]}`;
}

/** One server's OAuth state. The SDK runs discovery, registration, PKCE and refresh; this stores and redirects. */
export class OAuthSession implements OAuthClientProvider {
  readonly clientMetadataUrl?: string;
  readonly sdkLogger: OAuthClientProvider['sdkLogger'];
  /** Where the SDK last wanted to send the user. The browser opens only when the user asks to sign in. */
  authorizationUrl?: URL;
  signedIn = false;
  /** Between a redirect and its tokens. At other times the server is asked again who its authorization server is. */
  private isRedirected = false;
  private verifier = '';
  private expectedState = '';
  private port: number = PORTS[0];
  private discovered?: OAuthDiscoveryState;

  constructor(
    private readonly key: string,
    private readonly entry: RemoteEntry,
    private readonly secrets: Secrets,
    log: Log,
  ) {
    this.sdkLogger = loggerFor(log);
    this.clientMetadataUrl = entry.oauth?.clientMetadataUrl;
  }

  get redirectUrl(): string {
    return callbackUrl(this.port);
  }

  get clientMetadata(): OAuthClientMetadata {
    return {
      client_name: 'Wrenchy',
      application_type: 'native',
      redirect_uris: PORTS.map(callbackUrl),
      grant_types: ['authorization_code', 'refresh_token'],
      response_types: ['code'],
      token_endpoint_auth_method: 'none',
    };
  }

  private async load(): Promise<Stored> {
    const stored = JSON.parse((await this.secrets.get(this.key)) ?? '{}') as Stored;
    for (const value of [stored.tokens?.access_token, stored.tokens?.refresh_token, stored.client?.client_secret]) {
      this.secrets.hide(value);
    }
    this.signedIn = stored.tokens !== undefined;
    return stored;
  }

  private async store(change: Stored): Promise<void> {
    await this.secrets.set(this.key, JSON.stringify({ ...(await this.load()), ...change }));
    await this.load();
  }

  state(): string {
    return (this.expectedState = randomUUID());
  }

  async clientInformation(): Promise<OAuthClientInformationMixed | undefined> {
    const { clientId, clientSecret } = this.entry.oauth ?? {};
    return clientId ? { client_id: clientId, client_secret: clientSecret } : (await this.load()).client;
  }

  saveClientInformation(client: OAuthClientInformationMixed): Promise<void> {
    return this.store({ client });
  }

  async tokens(): Promise<OAuthTokens | undefined> {
    return (await this.load()).tokens;
  }

  saveTokens(tokens: OAuthTokens): Promise<void> {
    this.isRedirected = false;
    return this.store({ tokens });
  }

  redirectToAuthorization(url: URL): void {
    this.authorizationUrl = url;
    this.isRedirected = true;
  }

  saveCodeVerifier(verifier: string): void {
    this.verifier = verifier;
  }

  codeVerifier(): string {
    return this.verifier;
  }

  /** So that the code goes back to the authorization server that the user was sent to. */
  saveDiscoveryState(state: OAuthDiscoveryState): void {
    this.discovered = state;
  }

  discoveryState(): OAuthDiscoveryState | undefined {
    return this.isRedirected ? this.discovered : undefined;
  }

  async invalidateCredentials(scope: string): Promise<void> {
    if (scope === 'all' || scope === 'client') await this.store({ client: undefined });
    if (scope === 'all' || scope === 'tokens') await this.store({ tokens: undefined });
  }

  private async listen(): Promise<Server> {
    const server = createServer();
    for (const port of [...PORTS, 0])
      if (!server.listening) await once(server.listen(port, '127.0.0.1'), 'listening').catch(() => undefined);
    this.port = (server.address() as AddressInfo).port;
    return server;
  }

  /** Sends the user to the authorization page, and resolves with what their browser brings back, for the SDK to check. */
  async authorize(openBrowser: (url: string) => Promise<void>, signal: AbortSignal): Promise<URLSearchParams> {
    const url = this.authorizationUrl;
    if (!url || !/^https?:$/.test(url.protocol)) throw new CodedError(msg('servers.noSignInAddress'));
    const server = await this.listen();
    let timer: NodeJS.Timeout | undefined;
    const code = new Promise<URLSearchParams>((resolve, reject) => {
      timer = setTimeout(() => reject(new CodedError(msg('servers.signingNotFinishedWithin'))), SIGN_IN_TIMEOUT_MS);
      server.on('request', (request, response) => {
        const query = new URLSearchParams(request.url?.split('?')[1]);
        response.setHeader('content-type', 'text/plain; charset=utf-8').setHeader('connection', 'close');
        if (query.get('state') !== this.expectedState)
          return void response.writeHead(400).end('This is not the sign-in that Wrenchy is waiting for.');
        const granted = query.get('code');
        response.end(
          granted
            ? 'You are signed in. You can close this tab and return to Wrenchy.'
            : 'Signing in failed. Wrenchy shows why.',
        );
        if (granted) resolve(query);
        else
          reject(
            new CodedError(
              msg('servers.signingRefused', { query: query.get('error_description') ?? query.get('error') }),
            ),
          );
      });
    });
    try {
      url.searchParams.set('redirect_uri', this.redirectUrl);
      return (await abortable(Promise.all([code, openBrowser(url.href)]), signal))[0];
    } finally {
      clearTimeout(timer);
      server.close();
    }
  }
}
