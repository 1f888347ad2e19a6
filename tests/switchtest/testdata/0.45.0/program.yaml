resources:
  acme:
    type: harness:platform:Organization
    properties:
      identifier: acme
    options:
      version: 0.45.0
  web:
    type: harness:platform:Project
    properties:
      identifier: web
      name: Web
      orgId: ${acme.id}
    options:
      version: 0.45.0
  ci:
    type: harness:platform:ServiceAccount
    properties:
      identifier: ci
      name: CI
      email: ci@example.com
      accountId: emulated
      orgId: ${acme.id}
      projectId: ${web.id}
    options:
      version: 0.45.0
  builds:
    type: harness:PlatformApiKey
    properties:
      identifier: builds
      apikeyType: SERVICE_ACCOUNT
      parentId: ${ci.identifier}
      accountId: emulated
      orgId: ${acme.id}
      projectId: ${web.id}
    options:
      version: 0.45.0
  storefrontSavings:
    type: harness:PlatformCcmFilters
    properties:
      identifier: storefront_savings
      name: Savings for the storefront
      orgId: ${acme.id}
      projectId: ${web.id}
      type: CCMRecommendation
      filterVisibility: EveryOne
      filterProperties:
        filterType: CCMRecommendation
        tags:
        - app:storefront
    options:
      version: 0.45.0
  appdynamics:
    type: harness:platform:AppDynamicsConnector
    properties:
      identifier: appdynamics
      orgId: ${acme.id}
      projectId: ${web.id}
      url: https://appdynamics.example.com/controller
      accountName: acme
      apiToken:
        clientId: delivery
        clientSecretRef: org.appdynamics_secret
    options:
      version: 0.45.0
  artifactory:
    type: harness:platform:ArtifactoryConnector
    properties:
      identifier: artifactory
      name: Artifactory
      orgId: ${acme.id}
      projectId: ${web.id}
      url: https://artifacts.example.com/artifactory
      credentials:
        username: delivery
        passwordRef: org.artifactory_password
    options:
      version: 0.45.0
  awsCosts:
    type: harness:platform:AwsCCConnector
    properties:
      identifier: aws_costs
      orgId: ${acme.id}
      projectId: ${web.id}
      accountId: '111122223333'
      featuresEnableds:
      - BILLING
      - VISIBILITY
      reportName: hourly-costs
      s3Bucket: acme-cost-reports
      crossAccountAccess:
        roleArn: arn:aws:iam::111122223333:role/cost-reader
        externalId: acme-costs
    options:
      version: 0.45.0
  awsProd:
    type: harness:platform:AwsConnector
    properties:
      identifier: aws_prod
      name: AWS production
      orgId: ${acme.id}
      projectId: ${web.id}
      oidcAuthentication:
        iamRoleArn: arn:aws:iam::111122223333:role/web-delivery
        region: eu-west-1
    options:
      version: 0.45.0
  awsKms:
    type: harness:platform:AwsKmsConnector
    properties:
      identifier: aws_kms
      orgId: ${acme.id}
      projectId: ${web.id}
      region: eu-west-1
      arnRef: org.kms_key_arn
      delegateSelectors:
      - aws-prod
      credentials:
        inheritFromDelegate: true
    options:
      version: 0.45.0
  awsSecrets:
    type: harness:platform:AwsSecretManagerConnector
    properties:
      identifier: aws_secrets
      name: AWS Secrets Manager
      orgId: ${acme.id}
      projectId: ${web.id}
      region: eu-west-1
      secretNamePrefix: web
      delegateSelectors:
      - aws-prod
      credentials:
        assumeRole:
          roleArn: arn:aws:iam::111122223333:role/web-secrets
          duration: 3600
    options:
      version: 0.45.0
  azureCosts:
    type: harness:platform:AzureCloudCostConnector
    properties:
      identifier: azure_costs
      orgId: ${acme.id}
      projectId: ${web.id}
      tenantId: 00000000-0000-0000-0000-000000000002
      subscriptionId: 00000000-0000-0000-0000-000000000003
      featuresEnableds:
      - BILLING
      billingExportSpec:
        subscriptionId: 00000000-0000-0000-0000-000000000003
        storageAccountName: acmecosts
        containerName: exports
        directoryName: daily
        reportName: actual-costs
        billingType: ACTUAL
    options:
      version: 0.45.0
  azureProd:
    type: harness:platform:AzureCloudProviderConnector
    properties:
      identifier: azure_prod
      name: Azure production
      orgId: ${acme.id}
      projectId: ${web.id}
      credentials:
        type: ManualConfig
        azureManualDetails:
          applicationId: 00000000-0000-0000-0000-000000000001
          tenantId: 00000000-0000-0000-0000-000000000002
          auth:
            type: Secret
            azureClientSecretKey:
              secretRef: org.azure_client_secret
    options:
      version: 0.45.0
  keyVault:
    type: harness:platform:AzureKeyVaultConnector
    properties:
      identifier: key_vault
      orgId: ${acme.id}
      projectId: ${web.id}
      vaultName: acme-web
      subscription: 00000000-0000-0000-0000-000000000003
      tenantId: 00000000-0000-0000-0000-000000000002
      clientId: 00000000-0000-0000-0000-000000000001
      secretKey: org.azure_client_secret
    options:
      version: 0.45.0
  bitbucket:
    type: harness:platform:BitbucketConnector
    properties:
      identifier: bitbucket
      name: Bitbucket
      orgId: ${acme.id}
      projectId: ${web.id}
      url: https://bitbucket.org/acme
      connectionType: Account
      validationRepo: storefront
      credentials:
        ssh:
          sshKeyRef: org.bitbucket_ssh
      apiAuthentication:
        authType: AccessToken
        tokenRef: org.bitbucket_token
    options:
      version: 0.45.0
  onCall:
    type: harness:platform:CentralNotificationChannel
    properties:
      identifier: on_call
      org: ${acme.id}
      project: ${web.id}
      notificationChannelType: EMAIL
      channel:
        emailIds:
        - on-call@example.com
    options:
      version: 0.45.0
  azureFeeds:
    type: harness:platform:ConnectorAzureArtifacts
    properties:
      identifier: azure_feeds
      name: Azure Artifacts
      orgId: ${acme.id}
      projectId: ${web.id}
      url: https://dev.azure.com/acme
      credentials:
        tokenRef: org.azure_devops_token
    options:
      version: 0.45.0
  azureRepos:
    type: harness:platform:ConnectorAzureRepo
    properties:
      identifier: azure_repos
      orgId: ${acme.id}
      projectId: ${web.id}
      url: https://dev.azure.com/acme/web
      connectionType: Project
      validationRepo: storefront
      credentials:
        http:
          username: acme-bot
          tokenRef: org.azure_devops_token
    options:
      version: 0.45.0
  passwordSafe:
    type: harness:platform:ConnectorCustomSecretManager
    properties:
      identifier: password_safe
      name: Password safe
      orgId: ${acme.id}
      projectId: ${web.id}
      templateRef: org.fetch_from_safe
      versionLabel: v1
      timeout: 30
      templateInputs:
      - environmentVariables:
        - name: SAFE
          type: String
          value: web
    options:
      version: 0.45.0
  metricsApi:
    type: harness:platform:ConnectorCustomhealthsource
    properties:
      identifier: metrics_api
      orgId: ${acme.id}
      projectId: ${web.id}
      url: https://metrics.example.com/
      method: GET
      validationPath: health
      headers:
      - key: Authorization
        encryptedValueRef: org.metrics_authorization
        valueEncrypted: true
    options:
      version: 0.45.0
  cloudKms:
    type: harness:platform:ConnectorGcpKms
    properties:
      identifier: cloud_kms
      name: Google Cloud KMS
      orgId: ${acme.id}
      projectId: ${web.id}
      gcpProjectId: acme-web
      region: europe-west1
      keyRing: delivery
      keyName: secrets
      manual:
        credentials: org.gcp_key_file
        delegateSelectors:
        - gcp-prod
    options:
      version: 0.45.0
  ordersDb:
    type: harness:platform:ConnectorJdbc
    properties:
      identifier: orders_db
      orgId: ${acme.id}
      projectId: ${web.id}
      url: jdbc:postgresql://db.example.com:5432/orders
      credentials:
        usernamePassword:
          username: migrations
          passwordRef: orders_db_password
    options:
      version: 0.45.0
  webServers:
    type: harness:platform:ConnectorPdc
    properties:
      identifier: web_servers
      name: Web servers
      orgId: ${acme.id}
      projectId: ${web.id}
      delegateSelectors:
      - datacenter
      hosts:
      - hostname: web1.example.com
        attributes:
          rack: a1
      - hostname: web2.example.com
    options:
      version: 0.45.0
  rancher:
    type: harness:platform:ConnectorRancher
    properties:
      identifier: rancher
      orgId: ${acme.id}
      projectId: ${web.id}
      rancherUrl: https://rancher.example.com
      bearerToken:
        bearerTokenRef: org.rancher_token
    options:
      version: 0.45.0
  delivery:
    type: harness:platform:DashboardFolder
    properties:
      name: Delivery
    options:
      version: 0.45.0
  deliveryDashboardFolders:
    type: harness:platform:DashboardFolders
    properties:
      name: Delivery
    options:
      version: 0.45.0
  releases:
    type: harness:platform:Dashboards
    properties:
      dashboardId: '1'
      resourceIdentifier: ${delivery.id}
      title: Storefront releases
      description: How often we ship, and how often it fails
    options:
      version: 0.45.0
  datadog:
    type: harness:platform:DatadogConnector
    properties:
      identifier: datadog
      orgId: ${acme.id}
      projectId: ${web.id}
      url: https://api.datadoghq.eu/api/
      apiKeyRef: org.datadog_api_key
      applicationKeyRef: org.datadog_application_key
    options:
      version: 0.45.0
  orders:
    type: harness:platform:DbSchema
    properties:
      identifier: orders
      name: Orders
      orgId: ${acme.id}
      projectId: ${web.id}
      schemaSource:
        connector: org.github
        repo: storefront
        location: db/changelog.yaml
    options:
      version: 0.45.0
  staging:
    type: harness:platform:DbInstance
    properties:
      identifier: orders_staging
      orgId: ${acme.id}
      projectId: ${web.id}
      schema: ${orders.id}
      connector: staging_postgres
      branch: main
      context: staging
    options:
      version: 0.45.0
  liteEngine:
    type: harness:platform:DefaultImages
    properties:
      kind: ci
      field: liteEngineTag
      value: registry.example.com/mirror/ci-lite-engine:1.16.0
    options:
      version: 0.45.0
  slack:
    type: harness:platform:DefaultNotificationTemplateSet
    properties:
      identifier: slack
      notificationEntity: PIPELINE
      notificationChannelType: SLACK
      eventTemplateConfigurationSets:
      - notificationEvents:
        - PIPELINE_FAILED
        - STAGE_FAILED
        template:
          templateRef: account.failure_notice
          versionLabel: v1
    options:
      version: 0.45.0
  dockerHub:
    type: harness:platform:DockerConnector
    properties:
      identifier: docker_hub
      name: Docker Hub
      orgId: ${acme.id}
      projectId: ${web.id}
      type: DockerHub
      url: https://index.docker.io/v2/
      executeOnDelegate: false
      credentials:
        username: acme
        passwordRef: registry_token
    options:
      version: 0.45.0
  dynatrace:
    type: harness:platform:DynatraceConnector
    properties:
      identifier: dynatrace
      orgId: ${acme.id}
      projectId: ${web.id}
      url: https://dynatrace.example.com/
      apiTokenRef: org.dynatrace_token
    options:
      version: 0.45.0
  logs:
    type: harness:platform:ElasticsearchConnector
    properties:
      identifier: logs
      name: Logs
      orgId: ${acme.id}
      projectId: ${web.id}
      url: https://logs.example.com:9200/
      usernamePassword:
        username: delivery
        passwordRef: org.elasticsearch_password
    options:
      version: 0.45.0
  stagingEnvironment:
    type: harness:platform:Environment
    properties:
      identifier: staging
      name: Staging
      orgId: ${acme.id}
      projectId: ${web.id}
      type: PreProduction
      yaml: |
        environment:
          identifier: staging
          name: Staging
          type: PreProduction
          variables:
            - name: domain
              type: String
              value: staging.example.com
    options:
      version: 0.45.0
  stagingEnvironmentClustersMapping:
    type: harness:platform:EnvironmentClustersMapping
    properties:
      identifier: staging
      orgId: ${acme.id}
      projectId: ${web.id}
      envId: ${stagingEnvironment.id}
      clusters:
      - identifier: west
        name: West
        agentIdentifier: staging_agent
        scope: PROJECT
    options:
      version: 0.45.0
  rehearsal:
    type: harness:platform:EnvironmentGroup
    properties:
      identifier: rehearsal
      orgId: ${acme.id}
      projectId: ${web.id}
      yaml: |
        environmentGroup:
          identifier: rehearsal
          name: Rehearsal
          orgIdentifier: acme
          projectIdentifier: web
          envIdentifiers:
            - ${stagingEnvironment.id}
    options:
      version: 0.45.0
  quickCheckout:
    type: harness:platform:FeatureFlag
    properties:
      identifier: quick_checkout
      name: Quick checkout
      orgId: ${acme.id}
      projectId: ${web.id}
      kind: boolean
      permanent: false
      defaultOnVariation: shown
      defaultOffVariation: hidden
      variations:
      - identifier: shown
        name: Shown
        description: Shoppers can pay in one step.
        value: 'true'
      - identifier: hidden
        name: Hidden
        description: Shoppers go through the basket.
        value: 'false'
      environments:
      - identifier: staging
        state: on
    options:
      dependsOn:
      - ${stagingEnvironment}
      version: 0.45.0
  backend:
    type: harness:platform:FeatureFlagApiKey
    properties:
      identifier: backend
      orgId: ${acme.id}
      projectId: ${web.id}
      envId: staging
      type: Server
    options:
      dependsOn:
      - ${stagingEnvironment}
      version: 0.45.0
  kiosk:
    type: harness:platform:FeatureFlagTarget
    properties:
      identifier: kiosk
      name: Showroom kiosk
      accountId: emulated
      orgId: ${acme.id}
      projectId: ${web.id}
      environment: staging
      attributes:
        region: eu
    options:
      dependsOn:
      - ${stagingEnvironment}
      version: 0.45.0
  staff:
    type: harness:platform:FeatureFlagTargetGroup
    properties:
      identifier: staff
      accountId: emulated
      orgId: ${acme.id}
      projectId: ${web.id}
      environment: staging
      rules:
      - attribute: email
        op: ends_with
        values:
        - '@example.com'
    options:
      dependsOn:
      - ${stagingEnvironment}
      version: 0.45.0
  scripts:
    type: harness:platform:FileStoreFolder
    properties:
      identifier: scripts
      name: scripts
      orgId: ${acme.id}
      projectId: ${web.id}
      parentIdentifier: Root
    options:
      version: 0.45.0
  smokeTest:
    type: harness:platform:FileStoreFile
    properties:
      identifier: smoke_test
      orgId: ${acme.id}
      projectId: ${web.id}
      parentIdentifier: ${scripts.id}
      fileUsage: SCRIPT
      content: |
        curl --fail https://staging.example.com/health
    options:
      version: 0.45.0
  paymentConnectors:
    type: harness:platform:Filters
    properties:
      identifier: payment_connectors
      name: Connectors of the payments team
      orgId: ${acme.id}
      projectId: ${web.id}
      type: Connector
      filterVisibility: EveryOne
      filterProperties:
        filterType: Connector
        tags:
        - team:payments
    options:
      version: 0.45.0
  gcpCosts:
    type: harness:platform:GcpCloudCostConnector
    properties:
      identifier: gcp_costs
      orgId: ${acme.id}
      projectId: ${web.id}
      gcpProjectId: acme-billing
      serviceAccountEmail: cost-reader@example.com
      featuresEnableds:
      - BILLING
      billingExportSpec:
        dataSetId: billing
        tableId: detailed_usage
    options:
      version: 0.45.0
  gcpProd:
    type: harness:platform:GcpConnector
    properties:
      identifier: gcp_prod
      name: Google Cloud production
      orgId: ${acme.id}
      projectId: ${web.id}
      manual:
        secretKeyRef: org.gcp_key_file
    options:
      version: 0.45.0
  googleSecrets:
    type: harness:platform:GcpSecretManagerConnector
    properties:
      identifier: google_secrets
      orgId: ${acme.id}
      projectId: ${web.id}
      credentialsRef: org.gcp_key_file
      delegateSelectors:
      - gcp-prod
    options:
      version: 0.45.0
  manifests:
    type: harness:platform:GitConnector
    properties:
      identifier: manifests
      name: Manifests
      orgId: ${acme.id}
      projectId: ${web.id}
      url: https://git.example.com/web/manifests.git
      connectionType: Repo
      credentials:
        http:
          username: delivery
          passwordRef: org.git_password
    options:
      version: 0.45.0
  mainGitOpsAgent:
    type: harness:platform:GitOpsAgent
    properties:
      identifier: main
      orgId: ${acme.id}
      projectId: ${web.id}
      type: MANAGED_ARGO_PROVIDER
      metadatas:
      - namespace: argocd
    options:
      version: 0.45.0
  manifestsGitOpsRepository:
    type: harness:platform:GitOpsRepository
    properties:
      identifier: manifests
      orgId: ${acme.id}
      projectId: ${web.id}
      agentId: ${mainGitOpsAgent.identifier}
      repos:
      - repo: https://git.example.com/acme/manifests.git
        connectionType: HTTPS_ANONYMOUS
    options:
      version: 0.45.0
  local:
    type: harness:platform:GitOpsCluster
    properties:
      identifier: local
      orgId: ${acme.id}
      projectId: ${web.id}
      agentId: ${mainGitOpsAgent.identifier}
      requests:
      - clusters:
        - name: in-cluster
          server: https://kubernetes.default.svc
          configs:
          - clusterConnectionType: IN_CLUSTER
    options:
      version: 0.45.0
  storefront:
    type: harness:platform:GitOpsApplications
    properties:
      name: storefront
      orgId: ${acme.id}
      projectId: ${web.id}
      agentId: ${mainGitOpsAgent.identifier}
      clusterId: ${local.identifier}
      repoId: ${manifestsGitOpsRepository.identifier}
      applications:
      - metadatas:
        - name: storefront
        specs:
        - source:
          - repoUrl: https://git.example.com/acme/manifests.git
            path: storefront
            targetRevision: main
          destinations:
          - server: https://kubernetes.default.svc
            namespace: storefront
          syncPolicies:
          - syncOptions:
            - CreateNamespace=true
            automateds:
            - prune: true
    options:
      version: 0.45.0
  releasesGitOpsGnupg:
    type: harness:platform:GitOpsGnupg
    properties:
      orgId: ${acme.id}
      projectId: ${web.id}
      agentId: ${mainGitOpsAgent.identifier}
      requests:
      - upsert: false
        publickeys:
        - keyData: |
            -----BEGIN PGP PUBLIC KEY BLOCK-----
            (what gpg --armor --export prints)
            -----END PGP PUBLIC KEY BLOCK-----
    options:
      version: 0.45.0
  git:
    type: harness:platform:GitOpsRepoCert
    properties:
      orgId: ${acme.id}
      projectId: ${web.id}
      agentId: ${mainGitOpsAgent.identifier}
      requests:
      - certificates:
        - items:
          - serverName: git.example.com
            certType: ssh
            certSubType: ssh-ed25519
            certData: dGhlIGhvc3Qga2V5
    options:
      version: 0.45.0
  acmeGitOpsRepoCred:
    type: harness:platform:GitOpsRepoCred
    properties:
      identifier: acme
      orgId: ${acme.id}
      projectId: ${web.id}
      agentId: ${mainGitOpsAgent.identifier}
      creds:
      - type: git
        url: https://git.example.com/acme
        username: deploy
        password: an-access-token
    options:
      version: 0.45.0
  github:
    type: harness:platform:GithubConnector
    properties:
      identifier: github
      name: GitHub
      orgId: ${acme.id}
      projectId: ${web.id}
      url: https://github.com/acme
      connectionType: Account
      validationRepo: storefront
      credentials:
        http:
          username: acme-bot
          tokenRef: org.github_token
      apiAuthentication:
        tokenRef: org.github_token
    options:
      version: 0.45.0
  gitlab:
    type: harness:platform:GitlabConnector
    properties:
      identifier: gitlab
      orgId: ${acme.id}
      projectId: ${web.id}
      url: https://gitlab.com/acme
      connectionType: Account
      validationRepo: storefront
      credentials:
        http:
          username: acme-bot
          tokenRef: org.gitlab_token
      apiAuthentication:
        tokenRef: org.gitlab_token
    options:
      version: 0.45.0
  storefrontGitopsAppProject:
    type: harness:platform:GitopsAppProject
    properties:
      orgId: ${acme.id}
      projectId: ${web.id}
      agentId: ${mainGitOpsAgent.identifier}
      projects:
      - metadatas:
        - name: storefront
        specs:
        - sourceRepos:
          - https://git.example.com/acme/*
          destinations:
          - server: https://kubernetes.default.svc
            namespace: storefront-*
    options:
      version: 0.45.0
  defaultGitopsAppProjectMapping:
    type: harness:platform:GitopsAppProjectMapping
    properties:
      orgId: ${acme.id}
      projectId: ${web.id}
      agentId: ${mainGitOpsAgent.identifier}
      argoProjectName: default
    options:
      version: 0.45.0
  storefronts:
    type: harness:platform:GitopsApplicationset
    properties:
      orgId: ${acme.id}
      projectId: ${web.id}
      agentId: ${mainGitOpsAgent.identifier}
      applicationset:
        metadata:
          name: storefronts
        spec:
          goTemplate: true
          generators:
          - lists:
            - elements:
              - stage: staging
              - stage: production
          template:
            metadata:
              name: storefront-{{.stage}}
            spec:
              project: default
              source:
              - repoUrl: https://git.example.com/acme/manifests.git
                path: storefront/{{.stage}}
                targetRevision: main
              destination:
                server: https://kubernetes.default.svc
                namespace: storefront-{{.stage}}
    options:
      version: 0.45.0
  unwell:
    type: harness:platform:GitopsFilters
    properties:
      identifier: unwell
      orgId: ${acme.id}
      projectId: ${web.id}
      type: APPLICATION
      filterProperties:
        fn::toJSON:
          healthStatus:
          - Degraded
          - Missing
    options:
      version: 0.45.0
  storefrontGitxWebhook:
    type: harness:platform:GitxWebhook
    properties:
      identifier: storefront
      name: Storefront
      orgId: ${acme.id}
      projectId: ${web.id}
      connectorRef: org.github
      repoName: storefront
      folderPaths:
      - .harness
    options:
      version: 0.45.0
  previews:
    type: harness:platform:HarLifecycleRule
    properties:
      accountId: emulated
      orgId: ${acme.id}
      projectId: ${web.id}
      name: Remove old previews
      action: DELETE
      packageType: DOCKER
      applyTo:
        mode: ALL_IN_SCOPE
      filterConfig:
        packageType: DOCKER
        tagNameAllowedPatterns:
        - preview-*
      criteria:
        match: ALL
        rules:
        - type: UNUSED_FOR
          value: 30
          unit: DAYS
      schedule:
        expression: 0 3 * * *
        timezone: UTC
    options:
      version: 0.45.0
  dockerHubHarRegistry:
    type: harness:platform:HarRegistry
    properties:
      identifier: docker-hub
      packageType: DOCKER
      parentRef: emulated/acme/web
      spaceRef: emulated/acme/web
      configs:
      - type: UPSTREAM
        source: Dockerhub
        authType: Anonymous
    options:
      dependsOn:
      - ${web}
      version: 0.45.0
  images:
    type: harness:platform:HarRegistry
    properties:
      identifier: store-images
      description: Our images, and a cache of the public ones
      packageType: DOCKER
      parentRef: emulated/acme/web
      spaceRef: emulated/acme/web
      configs:
      - type: VIRTUAL
        upstreamProxies:
        - ${dockerHubHarRegistry.identifier}
    options:
      dependsOn:
      - ${web}
      version: 0.45.0
  charts:
    type: harness:platform:HelmConnector
    properties:
      identifier: charts
      name: Chart repository
      orgId: ${acme.id}
      projectId: ${web.id}
      url: https://charts.example.com
      credentials:
        username: delivery
        passwordRef: org.charts_password
    options:
      version: 0.45.0
  stagingIacmAnsibleInventory:
    type: harness:platform:IacmAnsibleInventory
    properties:
      identifier: staging
      orgId: ${acme.id}
      projectId: ${web.id}
      type: manual
      groups:
      - identifier: web
        name: Web servers
        hosts:
        - web1.example.com
        - web2.example.com
      vars:
      - key: ansible_user
        value: deploy
        valueType: string
    options:
      version: 0.45.0
  webServersIacmAnsiblePlaybook:
    type: harness:platform:IacmAnsiblePlaybook
    properties:
      identifier: web_servers
      name: Web servers
      orgId: ${acme.id}
      projectId: ${web.id}
      repository: infrastructure
      repositoryConnector: org.github
      repositoryBranch: main
      repositoryPath: ansible/web.yml
      vars:
      - key: http_port
        value: '8080'
        valueType: string
    options:
      version: 0.45.0
  plan:
    type: harness:platform:IacmDefaultPipeline
    properties:
      orgId: ${acme.id}
      projectId: ${web.id}
      provisionerType: opentofu
      operation: plan
      pipeline: plan_and_review
    options:
      version: 0.45.0
  network:
    type: harness:platform:Workspace
    properties:
      identifier: network
      name: Network
      orgId: ${acme.id}
      projectId: ${web.id}
      provisionerType: opentofu
      provisionerVersion: 1.9.0
      repository: infrastructure
      repositoryConnector: org.github
      repositoryBranch: main
      repositoryPath: network
    options:
      version: 0.45.0
  networkIacmWorkspaceTemplate:
    type: harness:platform:IacmWorkspaceTemplate
    properties:
      orgId: ${acme.id}
      projectId: ${web.id}
      workspaceId: ${network.id}
      templateId: standard_workspace
      version: v2
    options:
      version: 0.45.0
  storefrontIdpCatalogEntity:
    type: harness:platform:IdpCatalogEntity
    properties:
      identifier: storefront
      kind: component
      orgId: ${acme.id}
      projectId: ${web.id}
      yaml: |
        apiVersion: harness.io/v1
        kind: Component
        type: website
        identifier: storefront
        name: Storefront
        orgIdentifier: acme
        projectIdentifier: web
        owner: group:account/web_team
        spec:
          lifecycle: production
    options:
      version: 0.45.0
  preview:
    type: harness:platform:IdpEnvironmentBlueprint
    properties:
      identifier: preview
      version: v1
      stable: true
      yaml: |
        apiVersion: harness.io/v1
        kind: EnvironmentBlueprint
        identifier: preview
        name: Preview
        owner: group:account/web_team
        spec:
          entities:
            - identifier: storefront
              backend:
                type: HarnessCD
                steps:
                  apply: {pipeline: deploy_preview}
                  destroy: {pipeline: remove_preview}
    options:
      version: 0.45.0
  checkout:
    type: harness:platform:IdpEnvironment
    properties:
      identifier: checkout_preview
      name: Checkout preview
      orgId: ${acme.id}
      projectId: ${web.id}
      owner: group:account/web_team
      blueprintIdentifier: ${preview.identifier}
      blueprintVersion: ${preview.version}
      targetState: running
      overrides: |
        config:
          replicas: 2
    options:
      version: 0.45.0
  vpc:
    type: harness:platform:InfraModule
    properties:
      name: vpc
      system: aws
      description: A network with private subnets
      repository: infrastructure
      repositoryConnector: account.github
      repositoryBranch: main
      repositoryPath: modules/vpc
    options:
      version: 0.45.0
  vpcInfraModuleTesting:
    type: harness:platform:InfraModuleTesting
    properties:
      moduleId: ${vpc.id}
      org: ${acme.id}
      project: ${web.id}
      pipelines:
      - test_module
      providerConnector: account.aws
      provisionerType: opentofu
      provisionerVersion: 1.9.0
    options:
      version: 0.45.0
  billing:
    type: harness:platform:InfraProvider
    properties:
      type: billing
      description: Manages plans in the billing service
    options:
      version: 0.45.0
  releasesInfraProviderSigningKey:
    type: harness:platform:InfraProviderSigningKey
    properties:
      keyId: 0123456789ABCDEF
      keyName: Releases
      user: releases@example.com
      asciiArmor: |
        -----BEGIN PGP PUBLIC KEY BLOCK-----
        ...
        -----END PGP PUBLIC KEY BLOCK-----
    options:
      version: 0.45.0
  first:
    type: harness:platform:InfraProviderVersion
    properties:
      providerId: ${billing.id}
      version: 1.0.0
      gpgKeyId: ${releasesInfraProviderSigningKey.id}
      protocols:
      - '6.0'
    options:
      version: 0.45.0
  europe:
    type: harness:platform:InfraVariableSet
    properties:
      identifier: europe
      name: Europe
      orgId: ${acme.id}
      projectId: ${web.id}
      connectors:
      - connectorRef: org.aws
        type: aws
      environmentVariables:
      - key: AWS_REGION
        value: eu-west-1
        valueType: string
    options:
      version: 0.45.0
  clusterInfrastructure:
    type: harness:platform:Infrastructure
    properties:
      identifier: cluster
      name: Cluster
      orgId: ${acme.id}
      projectId: ${web.id}
      envId: ${stagingEnvironment.id}
      type: KubernetesDirect
      yaml: |
        infrastructureDefinition:
          identifier: cluster
          name: Cluster
          orgIdentifier: acme
          projectIdentifier: web
          environmentRef: staging
          type: KubernetesDirect
          deploymentType: Kubernetes
          spec:
            connectorRef: account.staging_cluster
            namespace: storefront
            releaseName: storefront
    options:
      version: 0.45.0
  release:
    type: harness:platform:Pipeline
    properties:
      identifier: release
      name: Release
      orgId: ${acme.id}
      projectId: ${web.id}
      yaml: |
        pipeline:
          identifier: release
          name: Release
          orgIdentifier: acme
          projectIdentifier: web
          stages:
            - stage:
                identifier: soak
                name: Soak
                type: Custom
                spec:
                  execution:
                    steps:
                      - step:
                          identifier: wait
                          name: Wait
                          type: Wait
                          spec:
                            duration: <+input>
    options:
      version: 0.45.0
  longSoak:
    type: harness:platform:InputSet
    properties:
      identifier: long_soak
      name: Long soak
      orgId: ${acme.id}
      projectId: ${web.id}
      pipelineId: ${release.id}
      yaml: |
        inputSet:
          identifier: long_soak
          name: Long soak
          orgIdentifier: acme
          projectIdentifier: web
          pipeline:
            identifier: release
            stages:
              - stage:
                  identifier: soak
                  type: Custom
                  spec:
                    execution:
                      steps:
                        - step:
                            identifier: wait
                            type: Wait
                            spec:
                              duration: 2h
    options:
      version: 0.45.0
  office:
    type: harness:platform:IpAllowlist
    properties:
      identifier: office
      name: Office network
      ipAddress: 203.0.113.0/24
      allowedSourceTypes:
      - UI
      - API
      enabled: true
    options:
      version: 0.45.0
  jenkins:
    type: harness:platform:JenkinsConnector
    properties:
      identifier: jenkins
      orgId: ${acme.id}
      projectId: ${web.id}
      jenkinsUrl: https://jenkins.example.com
      auth:
        type: UsernamePassword
        jenkinsUserNamePassword:
          username: delivery
          passwordRef: org.jenkins_api_token
    options:
      version: 0.45.0
  jira:
    type: harness:platform:JiraConnector
    properties:
      identifier: jira
      name: Jira
      orgId: ${acme.id}
      projectId: ${web.id}
      url: https://jira.example.com
      auth:
        authType: PersonalAccessToken
        personalAccessToken:
          patRef: org.jira_token
    options:
      version: 0.45.0
  clusterCosts:
    type: harness:platform:KubernetesCloudCostConnector
    properties:
      identifier: cluster_costs
      orgId: ${acme.id}
      projectId: ${web.id}
      connectorRef: prod_cluster
      featuresEnableds:
      - VISIBILITY
    options:
      version: 0.45.0
  prodCluster:
    type: harness:platform:KubernetesConnector
    properties:
      identifier: prod_cluster
      name: Production cluster
      orgId: ${acme.id}
      projectId: ${web.id}
      inheritFromDelegate:
        delegateSelectors:
        - prod-cluster
    options:
      version: 0.45.0
  yearEnd:
    type: harness:platform:ManualFreeze
    properties:
      identifier: year_end
      accountId: emulated
      orgId: ${acme.id}
      projectId: ${web.id}
      yaml: |
        freeze:
          identifier: year_end
          name: Year end
          orgIdentifier: acme
          projectIdentifier: web
          status: Enabled
          entityConfigs:
            - name: Production
              entities:
                - type: Service
                  filterType: All
                - type: EnvType
                  filterType: Equals
                  entityRefs:
                    - Production
          windows:
            - timeZone: UTC
              startTime: 2030-12-23 06:00 PM
              endTime: 2031-01-02 08:00 AM
              recurrence:
                type: Yearly
    options:
      version: 0.45.0
  poorHealth:
    type: harness:platform:NotificationRule
    properties:
      identifier: poor_health
      orgId: ${acme.id}
      projectId: ${web.id}
      request:
        name: Poor health
        type: MonitoredService
        conditions:
        - type: HealthScore
          spec:
            fn::toJSON:
              threshold: 50
              period: 15m
        notificationMethod:
          type: Email
          spec:
            fn::toJSON:
              recipients:
              - oncall@example.com
    options:
      version: 0.45.0
  cartProduction:
    type: harness:platform:MonitoredService
    properties:
      identifier: cart_production
      orgId: ${acme.id}
      projectId: ${web.id}
      request:
        name: Cart in production
        type: Application
        serviceRef: cart
        environmentRef: production
        healthSources:
        - identifier: prometheus
          name: Prometheus
          type: Prometheus
          spec:
            fn::toJSON:
              connectorRef: prometheus
              metricDefinitions:
              - identifier: latency
                metricName: Latency
                groupName: Requests
                query: avg(request_seconds)
                isManualQuery: true
                sli:
                  enabled: true
        changeSources:
        - identifier: releases
          name: Releases
          type: CustomDeploy
          category: Deployment
          enabled: true
          spec:
            fn::toJSON:
              type: Deployment
        notificationRuleRefs:
        - notificationRuleRef: ${poorHealth.id}
          enabled: true
    options:
      version: 0.45.0
  newRelic:
    type: harness:platform:NewrelicConnector
    properties:
      identifier: new_relic
      name: New Relic
      orgId: ${acme.id}
      projectId: ${web.id}
      url: https://insights-api.eu.newrelic.com/
      accountId: '1000001'
      apiKeyRef: org.new_relic_key
    options:
      version: 0.45.0
  nexus:
    type: harness:platform:NexusConnector
    properties:
      identifier: nexus
      orgId: ${acme.id}
      projectId: ${web.id}
      url: https://nexus.example.com
      version: 3.x
      credentials:
        username: delivery
        passwordRef: org.nexus_password
    options:
      version: 0.45.0
  ociCharts:
    type: harness:platform:OciHelmConnector
    properties:
      identifier: oci_charts
      name: Charts in the registry
      orgId: ${acme.id}
      projectId: ${web.id}
      url: oci://registry.example.com/charts
      credentials:
        username: delivery
        passwordRef: registry_token
    options:
      version: 0.45.0
  pagerduty:
    type: harness:platform:PagerdutyConnector
    properties:
      identifier: pagerduty
      orgId: ${acme.id}
      projectId: ${web.id}
      apiTokenRef: org.pagerduty_token
    options:
      version: 0.45.0
  failures:
    type: harness:platform:PipelineCentralNotificationRule
    properties:
      identifier: failures
      name: Failed pipelines
      org: ${acme.id}
      project: ${web.id}
      notificationChannelRefs:
      - ${onCall.identifier}
      notificationConditions:
      - conditionName: any_failure
        notificationEventConfigs:
        - notificationEntity: PIPELINE
          notificationEvent: PIPELINE_FAILED
    options:
      version: 0.45.0
  productionRuns:
    type: harness:platform:PipelineFilters
    properties:
      identifier: production_runs
      orgId: ${acme.id}
      projectId: ${web.id}
      type: PipelineExecution
      filterProperties:
        filterType: PipelineExecution
        moduleProperties:
          cd:
            serviceIdentifiers:
            - storefront
            environmentIdentifiers:
            - production
    options:
      version: 0.45.0
  described:
    type: harness:platform:Policy
    properties:
      identifier: described
      name: Pipelines are described
      orgId: ${acme.id}
      projectId: ${web.id}
      rego: |
        package pipeline

        deny["Say what the pipeline is for."] {
          not input.pipeline.description
        }
    options:
      version: 0.45.0
  owned:
    type: harness:platform:Policy
    properties:
      identifier: owned
      orgId: ${acme.id}
      projectId: ${web.id}
      rego: |
        package pipeline

        deny["Add an owner tag."] {
          not input.pipeline.tags.owner
        }
    options:
      version: 0.45.0
  onSave:
    type: harness:platform:PolicySet
    properties:
      identifier: on_save
      name: Checks on save
      orgId: ${acme.id}
      projectId: ${web.id}
      type: pipeline
      action: onsave
      enabled: true
      policyReferences:
      - identifier: ${owned.identifier}
        severity: error
    options:
      version: 0.45.0
  prometheus:
    type: harness:platform:PrometheusConnector
    properties:
      identifier: prometheus
      orgId: ${acme.id}
      projectId: ${web.id}
      url: http://prometheus.monitoring:9090/
      delegateSelectors:
      - prod-cluster
    options:
      version: 0.45.0
  bitbucketProvider:
    type: harness:platform:Provider
    properties:
      identifier: bitbucket
      name: Bitbucket
      spec:
        type: BITBUCKET_SERVER
        domain: https://git.example.com
        clientId: harness
        clientSecretRef: account.bitbucket_oauth
        secretManagerRef: account.harnessSecretManager
        delegateSelectors:
        - datacenter
    options:
      version: 0.45.0
  storefrontRepo:
    type: harness:platform:Repo
    properties:
      identifier: store-front
      description: The shop's web pages.
      orgId: ${acme.id}
      projectId: ${web.id}
      defaultBranch: main
      readme: true
    options:
      version: 0.45.0
  reviewed:
    type: harness:platform:RepoRuleBranch
    properties:
      identifier: reviewed
      repoIdentifier: ${storefrontRepo.identifier}
      orgId: ${acme.id}
      projectId: ${web.id}
      state: active
      patterns:
      - defaultBranch: true
      bypasses:
      - repoOwners: true
      policies:
      - requirePullRequest: true
        requireMinimumApprovalCount: 2
        allowMergeStrategies:
        - squash
    options:
      version: 0.45.0
  previewsRepoWebhook:
    type: harness:platform:RepoWebhook
    properties:
      identifier: previews
      repoIdentifier: ${storefrontRepo.identifier}
      orgId: ${acme.id}
      projectId: ${web.id}
      url: https://previews.example.com/hooks/harness
      triggers:
      - pullreq_created
      - pullreq_branch_updated
      enabled: true
      insecure: false
    options:
      version: 0.45.0
  production:
    type: harness:platform:ResourceGroup
    properties:
      identifier: production
      name: Production environments
      accountId: emulated
      orgId: ${acme.id}
      projectId: ${web.id}
      resourceFilters:
      - resources:
        - resourceType: ENVIRONMENT
          attributeFilters:
          - attributeName: type
            attributeValues:
            - Production
    options:
      version: 0.45.0
  developers:
    type: harness:platform:Usergroup
    properties:
      identifier: developers
      orgId: ${acme.id}
      projectId: ${web.id}
    options:
      version: 0.45.0
  developersView:
    type: harness:platform:RoleAssignments
    properties:
      orgId: ${acme.id}
      projectId: ${web.id}
      roleIdentifier: _project_viewer
      resourceGroupIdentifier: _all_project_level_resources
      principals:
      - type: USER_GROUP
        identifier: ${developers.identifier}
    options:
      version: 0.45.0
  deployer:
    type: harness:platform:Roles
    properties:
      identifier: deployer
      orgId: ${acme.id}
      projectId: ${web.id}
      permissions:
      - core_pipeline_view
      - core_pipeline_execute
      allowedScopeLevels:
      - project
    options:
      version: 0.45.0
  webHostsSsh:
    type: harness:platform:SecretSshkey
    properties:
      identifier: web_hosts_ssh
      name: SSH to the web hosts
      orgId: ${acme.id}
      projectId: ${web.id}
      port: 22
      ssh:
        credentialType: KeyReference
        sshkeyReferenceCredential:
          userName: deploy
          key: deploy_key
    options:
      version: 0.45.0
  registryToken:
    type: harness:platform:SecretText
    properties:
      identifier: registry_token
      orgId: ${acme.id}
      projectId: ${web.id}
      secretManagerIdentifier: harnessSecretManager
      valueType: Inline
      value: replace-me
    options:
      version: 0.45.0
  windowsHosts:
    type: harness:platform:SecretWinrm
    properties:
      identifier: windows_hosts
      name: WinRM to the Windows hosts
      orgId: ${acme.id}
      projectId: ${web.id}
      port: 5986
      ntlm:
        domain: corp.example.com
        username: deploy
        passwordRef: org.windows_password
    options:
      version: 0.45.0
  storefrontService:
    type: harness:platform:Service
    properties:
      identifier: storefront
      name: Storefront
      orgId: ${acme.id}
      projectId: ${web.id}
      yaml: |
        service:
          identifier: storefront
          name: Storefront
          serviceDefinition:
            type: Kubernetes
            spec:
              variables:
                - name: replicas
                  type: String
                  value: "3"
    options:
      version: 0.45.0
  serviceNow:
    type: harness:platform:ServiceNowConnector
    properties:
      identifier: service_now
      name: ServiceNow
      orgId: ${acme.id}
      projectId: ${web.id}
      serviceNowUrl: https://tickets.example.com
      auth:
        authType: UsernamePassword
        usernamePassword:
          username: delivery
          passwordRef: org.service_now_password
    options:
      version: 0.45.0
  storefrontInStaging:
    type: harness:platform:ServiceOverridesV2
    properties:
      orgId: ${acme.id}
      projectId: ${web.id}
      type: ENV_SERVICE_OVERRIDE
      envId: ${stagingEnvironment.id}
      serviceId: ${storefrontService.id}
      yaml: |
        variables:
          - name: replicas
            type: String
            value: "1"
    options:
      version: 0.45.0
  lowBudget:
    type: harness:platform:NotificationRule
    properties:
      identifier: low_budget
      orgId: ${acme.id}
      projectId: ${web.id}
      request:
        name: Low error budget
        type: ServiceLevelObjective
        conditions:
        - type: ErrorBudgetRemainingPercentage
          spec:
            fn::toJSON:
              threshold: 20
        notificationMethod:
          type: Email
          spec:
            fn::toJSON:
              recipients:
              - oncall@example.com
    options:
      version: 0.45.0
  cartLatency:
    type: harness:platform:Slo
    properties:
      identifier: cart_latency
      orgId: ${acme.id}
      projectId: ${web.id}
      request:
        name: Cart latency
        type: Simple
        userJourneyRefs:
        - checkout
        spec:
          fn::toJSON:
            monitoredServiceRef: ${cartProduction.id}
            healthSourceRef: prometheus
            serviceLevelIndicators:
            - type: Window
              spec:
                type: Threshold
                sliMissingDataType: Good
                spec:
                  metric1: latency
                  thresholdType: <
                  thresholdValue: 0.3
        sloTarget:
          type: Rolling
          sloTargetPercentage: 99.5
          spec:
            fn::toJSON:
              periodLength: 28d
        notificationRuleRefs:
        - notificationRuleRef: ${lowBudget.id}
          enabled: true
    options:
      version: 0.45.0
  splunk:
    type: harness:platform:SplunkConnector
    properties:
      identifier: splunk
      name: Splunk
      orgId: ${acme.id}
      projectId: ${web.id}
      url: https://splunk.example.com:8089/
      accountId: emulated
      bearerToken:
        bearerTokenRef: org.splunk_token
    options:
      version: 0.45.0
  spot:
    type: harness:platform:SpotConnector
    properties:
      identifier: spot
      orgId: ${acme.id}
      projectId: ${web.id}
      permanentToken:
        spotAccountId: act-0000example
        apiTokenRef: org.spot_token
    options:
      version: 0.45.0
  sumoLogic:
    type: harness:platform:SumologicConnector
    properties:
      identifier: sumo_logic
      name: Sumo Logic
      orgId: ${acme.id}
      projectId: ${web.id}
      url: https://api.eu.sumologic.com/
      accessIdRef: org.sumo_access_id
      accessKeyRef: org.sumo_access_key
    options:
      version: 0.45.0
  tanzu:
    type: harness:platform:TasConnector
    properties:
      identifier: tanzu
      orgId: ${acme.id}
      projectId: ${web.id}
      credentials:
        type: ManualConfig
        tasManualDetails:
          endpointUrl: https://api.sys.example.com
          username: delivery
          passwordRef: org.tanzu_password
    options:
      version: 0.45.0
  coolDown:
    type: harness:platform:Template
    properties:
      identifier: cool_down
      name: Cool down
      version: v1
      isStable: true
      orgId: ${acme.id}
      projectId: ${web.id}
      templateYaml: |
        template:
          identifier: cool_down
          name: Cool down
          versionLabel: v1
          orgIdentifier: acme
          projectIdentifier: web
          type: Step
          spec:
            type: Wait
            spec:
              duration: 5m
    options:
      version: 0.45.0
  approved:
    type: harness:platform:TemplateFilters
    properties:
      identifier: approved
      orgId: ${acme.id}
      projectId: ${web.id}
      type: Template
      filterVisibility: EveryOne
      filterProperties:
        filterType: Template
        tags:
        - review:approved
    options:
      version: 0.45.0
  terraformCloud:
    type: harness:platform:TerraformCloudConnector
    properties:
      identifier: terraform_cloud
      name: Terraform Cloud
      orgId: ${acme.id}
      projectId: ${web.id}
      url: https://app.terraform.io
      credentials:
        apiToken:
          apiTokenRef: org.terraform_team_token
    options:
      version: 0.45.0
  nightly:
    type: harness:platform:Token
    properties:
      identifier: nightly
      apikeyId: ${builds.identifier}
      apikeyType: SERVICE_ACCOUNT
      parentId: ${ci.identifier}
      accountId: emulated
      orgId: ${acme.id}
      projectId: ${web.id}
    options:
      version: 0.45.0
  nightlyTriggers:
    type: harness:platform:Triggers
    properties:
      identifier: nightly
      name: Nightly
      orgId: ${acme.id}
      projectId: ${web.id}
      targetId: ${release.id}
      yaml: |
        trigger:
          identifier: nightly
          name: Nightly
          enabled: true
          orgIdentifier: acme
          projectIdentifier: web
          pipelineIdentifier: release
          source:
            type: Scheduled
            spec:
              type: Cron
              spec:
                expression: 30 2 * * *
    options:
      version: 0.45.0
  auditor:
    type: harness:platform:User
    properties:
      email: auditor@example.com
      orgId: ${acme.id}
      projectId: ${web.id}
      userGroups:
      - _project_all_users
      roleBindings:
      - roleIdentifier: _project_viewer
        resourceGroupIdentifier: _all_project_level_resources
        managedRole: true
    options:
      version: 0.45.0
  region:
    type: harness:platform:Variables
    properties:
      identifier: region
      name: Region
      orgId: ${acme.id}
      projectId: ${web.id}
      type: String
      spec:
        valueType: FIXED
        fixedValue: eu-west-1
    options:
      version: 0.45.0
  vault:
    type: harness:platform:VaultConnector
    properties:
      identifier: vault
      orgId: ${acme.id}
      projectId: ${web.id}
      vaultUrl: https://vault.example.com
      basePath: web
      accessType: APP_ROLE
      appRoleId: web-delivery
      secretId: org.vault_secret_id
      renewalIntervalMinutes: 30
      delegateSelectors:
      - datacenter
    options:
      version: 0.45.0
  failuresAlert:
    type: harness:autostopping:Alert
    properties:
      name: Failed starts and stops
      events:
      - autostopping_warmup_failed
      - autostopping_cooldown_failed
      applicableToAllRules: true
      recipients:
        emails:
        - platform@example.com
    options:
      version: 0.45.0
  stagingAwsAlb:
    type: harness:autostopping:AwsAlb
    properties:
      name: staging-alb
      cloudConnectorId: aws_staging
      region: eu-west-1
      vpc: vpc-0a1b2c3d
      securityGroups:
      - sg-0a1b2c3d
      deleteCloudResourcesOnDestroy: true
    options:
      version: 0.45.0
  stagingAwsProxy:
    type: harness:autostopping:AwsProxy
    properties:
      name: staging-proxy
      cloudConnectorId: aws_staging
      region: eu-west-1
      vpc: vpc-0a1b2c3d
      securityGroups:
      - sg-0a1b2c3d
      machineType: t3.medium
      apiKey: replace-with-an-api-key
      deleteCloudResourcesOnDestroy: true
    options:
      version: 0.45.0
  stagingAzureGateway:
    type: harness:autostopping:AzureGateway
    properties:
      name: staging-gateway
      cloudConnectorId: azure_staging
      region: westeurope
      resourceGroup: staging
      vpc: staging-network
      subnetId: staging-edge
      azureFuncRegion: westeurope
      frontendIp: staging-public-ip
      skuSize: sku2
      deleteCloudResourcesOnDestroy: true
    options:
      version: 0.45.0
  stagingAzureProxy:
    type: harness:autostopping:AzureProxy
    properties:
      name: staging-proxy
      cloudConnectorId: azure_staging
      region: westeurope
      resourceGroup: staging
      vpc: staging-network
      subnetId: staging-edge
      machineType: Standard_D2s_v3
      keypair: staging-ssh
      apiKey: replace-with-an-api-key
      deleteCloudResourcesOnDestroy: true
    options:
      version: 0.45.0
  stagingGcpProxy:
    type: harness:autostopping:GcpProxy
    properties:
      name: staging-proxy
      cloudConnectorId: gcp_staging
      region: europe-west1
      zone: europe-west1-b
      vpc: staging
      subnetId: staging-edge
      machineType: e2-small
      apiKey: replace-with-an-api-key
      deleteCloudResourcesOnDestroy: true
    options:
      version: 0.45.0
  cart:
    type: harness:autostopping:RuleEcs
    properties:
      name: staging-cart
      cloudConnectorId: aws_staging
      customDomains:
      - cart.staging.example.com
      container:
        cluster: staging
        service: cart
        region: eu-west-1
      https:
      - proxyId: ${stagingAwsAlb.identifier}
    options:
      version: 0.45.0
  cartRuleK8s:
    type: harness:autostopping:RuleK8s
    properties:
      name: staging-cart
      cloudConnectorId: aws_staging
      k8sConnectorId: staging_cluster_costs
      k8sNamespace: shop
      ruleYaml: |
        apiVersion: ccm.harness.io/v1
        kind: AutoStoppingRule
        metadata:
          name: staging-cart
          namespace: shop
        spec:
          idleTimeMins: 15
          service:
            name: cart
            port: 80
    options:
      version: 0.45.0
  ordersRuleRds:
    type: harness:autostopping:RuleRds
    properties:
      name: staging-orders
      cloudConnectorId: aws_staging
      database:
        id: orders
        region: eu-west-1
      tcps:
      - proxyId: ${stagingAwsProxy.identifier}
        forwardRules:
        - port: 5432
    options:
      version: 0.45.0
  workers:
    type: harness:autostopping:RuleScaleGroup
    properties:
      name: staging-workers
      cloudConnectorId: aws_staging
      scaleGroup:
        id: arn:aws:autoscaling:eu-west-1:111122223333:autoScalingGroup:workers
        name: workers
        region: eu-west-1
        desired: 2
        min: 1
        max: 4
        onDemand: 1
      https:
      - proxyId: ${stagingAwsAlb.identifier}
        routings:
        - sourceProtocol: https
          sourcePort: 443
          targetProtocol: http
          targetPort: 8080
          action: forward
        healths:
        - protocol: http
          port: 8080
          path: /healthz
    options:
      version: 0.45.0
  webRuleVm:
    type: harness:autostopping:RuleVm
    properties:
      name: staging-web
      cloudConnectorId: aws_staging
      idleTimeMins: 30
      filter:
        regions:
        - eu-west-1
        tags:
        - key: app
          value: web
      https:
      - proxyId: ${stagingAwsProxy.identifier}
        routings:
        - sourceProtocol: https
          sourcePort: 443
          targetProtocol: http
          targetPort: 8080
          action: forward
        healths:
        - protocol: http
          port: 8080
          path: /healthz
      tcps:
      - proxyId: ${stagingAwsProxy.identifier}
        sshes:
        - port: 22
    options:
      version: 0.45.0
  officeHours:
    type: harness:autostopping:Schedule
    properties:
      name: Office hours
      scheduleType: uptime
      timeZone: Europe/Berlin
      rules:
      - 1042
      repeats:
      - days:
        - MON
        - TUE
        - WED
        - THU
        - FRI
        startTime: 08:00
        endTime: 18:30
    options:
      version: 0.45.0
  resilience:
    type: harness:chaos:HubV2
    properties:
      orgId: ${acme.id}
      projectId: ${web.id}
      identity: resilience
      name: Resilience
      description: Templates that every storefront team can use
    options:
      version: 0.45.0
  coolDownActionTemplate:
    type: harness:chaos:ActionTemplate
    properties:
      orgId: ${acme.id}
      projectId: ${web.id}
      hubIdentity: ${resilience.identity}
      identity: cool-down
      name: Cool down
      type: delay
      delayAction:
        duration: 45s
    options:
      version: 0.45.0
  podLoss:
    type: harness:chaos:ExperimentTemplate
    properties:
      orgId: ${acme.id}
      projectId: ${web.id}
      hubIdentity: ${resilience.identity}
      identity: pod-loss
      name: Pod loss
      spec:
        infraType: KubernetesV2
        cleanupPolicy: delete
        faults:
        - identity: pod-delete
          name: delete-pods
          isEnterprise: true
          values:
          - name: TOTAL_CHAOS_DURATION
            value: '30'
        vertices:
        - name: begin
          start:
            faults:
            - name: delete-pods
        - name: finish
          end:
            faults:
            - name: delete-pods
    options:
      version: 0.45.0
  podLossExperiment:
    type: harness:chaos:Experiment
    properties:
      orgId: ${acme.id}
      projectId: ${web.id}
      name: Pod loss in staging
      identity: pod-loss-staging
      infraRef: staging/cluster
      templateIdentity: ${podLoss.identity}
      hubIdentity: ${resilience.identity}
      hubOrgId: acme
      hubProjectId: web
    options:
      version: 0.45.0
  flushCache:
    type: harness:chaos:FaultTemplate
    properties:
      orgId: ${acme.id}
      projectId: ${web.id}
      hubIdentity: ${resilience.identity}
      identity: flush-cache
      name: Flush the cache
      categories:
      - Kubernetes
      infrastructures:
      - KubernetesV2
      spec:
        chaos:
          faultName: byoc-injector
          kubernetes:
            image: registry.example.com/chaos/flush-cache:1.4
            args:
            - --all
    options:
      version: 0.45.0
  faults:
    type: harness:chaos:Hub
    properties:
      orgId: ${acme.id}
      projectId: ${web.id}
      name: Storefront faults
      connectorId: github
      repoName: chaos-faults
      repoBranch: main
    options:
      version: 0.45.0
  faultsHubSync:
    type: harness:chaos:HubSync
    properties:
      orgId: ${acme.id}
      projectId: ${web.id}
      hubId: ${faults.id}
    options:
      version: 0.45.0
  clusterInfrastructureV2:
    type: harness:chaos:InfrastructureV2
    properties:
      orgId: ${acme.id}
      projectId: ${web.id}
      environmentId: ${stagingEnvironment.id}
      infraId: cluster
      name: staging-cluster
      infraScope: CLUSTER
      namespace: chaos
      resources:
        limits:
          cpu: 500m
          memory: 512Mi
    options:
      version: 0.45.0
  storefrontUp:
    type: harness:chaos:ProbeTemplate
    properties:
      orgId: ${acme.id}
      projectId: ${web.id}
      hubIdentity: ${resilience.identity}
      identity: storefront-up
      name: Storefront is up
      type: httpProbe
      httpProbe:
        url: https://shop.example.com/health
        method:
          getMethod:
            criteria: ==
            responseCode: '200'
      runProperties:
        timeout: 5s
        interval: 2s
    options:
      version: 0.45.0
  payments:
    type: harness:chaos:SecurityGovernanceCondition
    properties:
      orgId: ${acme.id}
      projectId: ${web.id}
      name: Faults in payments
      infraType: KubernetesV2
      faultSpec:
        operator: EQUAL_TO
        faults:
        - faultType: FAULT
          name: '*'
      k8sSpec:
        applicationSpec:
          operator: EQUAL_TO
          workloads:
          - namespace: payments
    options:
      version: 0.45.0
  paymentsSecurityGovernanceConditionV3:
    type: harness:chaos:SecurityGovernanceConditionV3
    properties:
      orgId: ${acme.id}
      projectId: ${web.id}
      name: Faults in payments
      infraType: KubernetesV2
      faultSpec:
        operator: EQUAL_TO
        faults:
        - faultType: FAULT
          name: '*'
      k8sSpec:
        applicationSpec:
          operator: EQUAL_TO
          workloads:
          - namespace: payments
    options:
      version: 0.45.0
  officeHoursSecurityGovernanceRule:
    type: harness:chaos:SecurityGovernanceRule
    properties:
      orgId: ${acme.id}
      projectId: ${web.id}
      name: Spare payments in office hours
      conditionIds:
      - ${payments.id}
      userGroupIds:
      - _project_all_users
      timeWindows:
      - timeZone: UTC
        startTime: 1798794000000.0
        duration: 8h
        recurrence:
          type: Daily
          until: -1
    options:
      version: 0.45.0
  officeHoursSecurityGovernanceRuleV3:
    type: harness:chaos:SecurityGovernanceRuleV3
    properties:
      orgId: ${acme.id}
      projectId: ${web.id}
      name: Spare payments in office hours
      conditionIds:
      - ${paymentsSecurityGovernanceConditionV3.id}
      userGroupIds:
      - _project_all_users
      timeWindows:
      - timeZone: UTC
        startTime: 1798794000000.0
        duration: 8h
        recurrence:
          type: Daily
          until: -1
    options:
      version: 0.45.0
  shop:
    type: harness:Application
    properties:
      name: shop
    options:
      version: 0.45.0
  stagingEnvironmentEnvironment:
    type: harness:Environment
    properties:
      appId: ${shop.id}
      name: staging
      type: NON_PROD
    options:
      version: 0.45.0
  stagingAws:
    type: harness:cloudprovider:Aws
    properties:
      name: aws-staging
      delegateSelector: aws-staging
      useEc2IamCredentials: true
      usageScopes:
      - applicationId: ${shop.id}
        environmentId: ${stagingEnvironmentEnvironment.id}
    options:
      version: 0.45.0
  azure:
    type: harness:EncryptedText
    properties:
      name: azure-client-secret
      secretManagerId: emulated
      value: replace-me
    options:
      version: 0.45.0
  mainAzure:
    type: harness:cloudprovider:Azure
    properties:
      name: azure-main
      clientId: 00000000-0000-0000-0000-000000000001
      tenantId: 00000000-0000-0000-0000-000000000002
      key: ${azure.name}
    options:
      version: 0.45.0
  basement:
    type: harness:cloudprovider:Datacenter
    properties:
      name: basement
      usageScopes:
      - applicationId: ${shop.id}
        environmentId: ${stagingEnvironmentEnvironment.id}
    options:
      version: 0.45.0
  stagingGcp:
    type: harness:cloudprovider:Gcp
    properties:
      name: gcp-staging
      delegateSelectors:
      - gke-staging
      usageScopes:
      - applicationId: ${shop.id}
        environmentId: ${stagingEnvironmentEnvironment.id}
    options:
      version: 0.45.0
  stagingKubernetes:
    type: harness:cloudprovider:Kubernetes
    properties:
      name: staging-cluster
      authentication:
        delegateSelectors:
        - staging-cluster
      usageScopes:
      - applicationId: ${shop.id}
        environmentId: ${stagingEnvironmentEnvironment.id}
    options:
      version: 0.45.0
  spotEncryptedText:
    type: harness:EncryptedText
    properties:
      name: spot-token
      secretManagerId: emulated
      value: replace-me
    options:
      version: 0.45.0
  mainSpot:
    type: harness:cloudprovider:Spot
    properties:
      name: spot-main
      accountId: act-00000000
      tokenSecretName: ${spotEncryptedText.name}
    options:
      version: 0.45.0
  tanzuEncryptedText:
    type: harness:EncryptedText
    properties:
      name: tanzu-password
      secretManagerId: emulated
      value: replace-me
    options:
      version: 0.45.0
  mainTanzu:
    type: harness:cloudprovider:Tanzu
    properties:
      name: tanzu-main
      endpoint: api.sys.example.com
      username: deployer
      passwordSecretName: ${tanzuEncryptedText.name}
    options:
      version: 0.45.0
  stagingOrchestrator:
    type: harness:cluster:Orchestrator
    properties:
      name: staging
      clusterEndpoint: https://staging.eks.example.com
      k8sConnectorId: staging_cluster_costs
      region: eu-west-1
    options:
      version: 0.45.0
  stagingOrchestratorConfig:
    type: harness:cluster:OrchestratorConfig
    properties:
      orchestratorId: ${stagingOrchestrator.id}
      distribution:
        baseOndemandCapacity: 1
        ondemandReplicaPercentage: 25
        strategy: CostOptimized
      binpacking:
        disruption:
          criteria: WhenEmpty
          delay: 5m
          budgets:
          - nodes: 10%
      nodePreferences:
        ttl: 72h
    options:
      version: 0.45.0
  stagingFmeEnvironment:
    type: harness:fmeEnvironment:FmeEnvironment
    properties:
      orgId: ${acme.id}
      projectId: ${web.id}
      name: Staging
    options:
      version: 0.45.0
  backendApiKey:
    type: harness:fme:ApiKey
    properties:
      orgId: ${acme.id}
      projectId: ${web.id}
      environmentId: ${stagingFmeEnvironment.id}
      name: Backend
      apiKeyType: server_side
    options:
      version: 0.45.0
  storefrontFlagSet:
    type: harness:fme:FlagSet
    properties:
      orgId: ${acme.id}
      projectId: ${web.id}
      name: storefront
      description: Flags that the browser needs
    options:
      version: 0.45.0
  customer:
    type: harness:fmeTrafficType:FmeTrafficType
    properties:
      orgId: ${acme.id}
      projectId: ${web.id}
      name: customer
    options:
      version: 0.45.0
  beta:
    type: harness:fmeSegment:FmeSegment
    properties:
      orgId: ${acme.id}
      projectId: ${web.id}
      trafficTypeId: ${customer.id}
      name: beta_customers
      description: Customers who asked for early access
    options:
      version: 0.45.0
  betaEnvironmentAssociation:
    type: harness:fmeSegment:EnvironmentAssociation
    properties:
      orgId: ${acme.id}
      projectId: ${web.id}
      environmentId: ${stagingFmeEnvironment.id}
      segmentName: ${beta.name}
    options:
      version: 0.45.0
  betaSegmentKeys:
    type: harness:fmeEnvironment:SegmentKeys
    properties:
      orgId: ${acme.id}
      projectId: ${web.id}
      environmentId: ${stagingFmeEnvironment.id}
      segmentName: ${betaEnvironmentAssociation.segmentName}
      keys:
      - customer-1042
      - customer-2210
    options:
      version: 0.45.0
  checkoutFmeFeatureFlag:
    type: harness:fmeFeatureFlag:FmeFeatureFlag
    properties:
      orgId: ${acme.id}
      projectId: ${web.id}
      trafficTypeId: ${customer.id}
      name: one_page_checkout
      description: Checkout on a single page
      tags:
      - payments
    options:
      version: 0.45.0
  checkoutDefinition:
    type: harness:fmeFeatureFlag:Definition
    properties:
      orgId: ${acme.id}
      projectId: ${web.id}
      environmentId: ${stagingFmeEnvironment.id}
      flagName: ${checkoutFmeFeatureFlag.name}
      definition:
        fn::toJSON:
          treatments:
          - name: on
          - name: off
          defaultTreatment: off
          defaultRule:
          - treatment: on
            size: 10
          - treatment: off
            size: 90
          trafficAllocation: 100
    options:
      version: 0.45.0
  newsletter:
    type: harness:fmeLargeSegment:FmeLargeSegment
    properties:
      orgId: ${acme.id}
      projectId: ${web.id}
      trafficTypeId: ${customer.id}
      name: newsletter_readers
      description: Everyone on the mailing list
    options:
      version: 0.45.0
  newsletterEnvironmentAssociation:
    type: harness:fmeLargeSegment:EnvironmentAssociation
    properties:
      orgId: ${acme.id}
      projectId: ${web.id}
      environmentId: ${stagingFmeEnvironment.id}
      segmentName: ${newsletter.name}
    options:
      version: 0.45.0
  paying:
    type: harness:fmeRuleBasedSegment:FmeRuleBasedSegment
    properties:
      orgId: ${acme.id}
      projectId: ${web.id}
      trafficTypeId: ${customer.id}
      name: paying_customers
    options:
      version: 0.45.0
  payingEnvironmentAssociation:
    type: harness:fmeRuleBasedSegment:EnvironmentAssociation
    properties:
      orgId: ${acme.id}
      projectId: ${web.id}
      environmentId: ${stagingFmeEnvironment.id}
      segmentName: ${paying.name}
      definitionJson:
        fn::toJSON:
          rules:
          - condition:
              combiner: AND
              matchers:
              - type: IN_LIST_STRING
                attribute: plan
                strings:
                - team
                - enterprise
          excludedKeys:
          - customer-demo
    options:
      version: 0.45.0
  planAttribute:
    type: harness:fmeTrafficType:Attribute
    properties:
      orgId: ${acme.id}
      projectId: ${web.id}
      trafficTypeId: ${customer.id}
      identifier: plan
      displayName: Plan
      dataType: string
      suggestedValues:
      - free
      - team
      - enterprise
    options:
      version: 0.45.0
  unusedVolumes:
    type: harness:governance:Rule
    properties:
      name: Unused volumes
      cloudProvider: AWS
      rulesYaml: |
        policies:
          - name: unused-volumes
            resource: aws.ebs
            filters:
              - State: available
    options:
      version: 0.45.0
  storage:
    type: harness:governance:RuleSet
    properties:
      name: Storage waste
      cloudProvider: AWS
      ruleIds:
      - ${unusedVolumes.id}
    options:
      version: 0.45.0
  nightlyRuleEnforcement:
    type: harness:governance:RuleEnforcement
    properties:
      name: Nightly storage check
      cloudProvider: AWS
      ruleIds:
      - ${unusedVolumes.id}
      ruleSetIds:
      - ${storage.id}
      executionSchedule: 0 0 2 * * ?
      executionTimezone: UTC
      targetAccounts:
      - '111122223333'
      targetRegions:
      - eu-west-1
      isDryRun: true
    options:
      version: 0.45.0
  releaseUserGroup:
    type: harness:UserGroup
    properties:
      name: release-managers
    options:
      version: 0.45.0
  onCallUser:
    type: harness:User
    properties:
      name: On-call engineer
      email: on-call@example.com
    options:
      version: 0.45.0
  onCallReleases:
    type: harness:AddUserToGroup
    properties:
      userId: ${onCallUser.id}
      groupId: ${releaseUserGroup.id}
    options:
      version: 0.45.0
  gitEncryptedText:
    type: harness:EncryptedText
    properties:
      name: git-token
      secretManagerId: emulated
      value: replace-me
    options:
      version: 0.45.0
  config:
    type: harness:GitConnector
    properties:
      name: shop-config
      url: https://git.example.com/acme/shop-config.git
      urlType: REPO
      branch: main
      username: deployer
      passwordSecretId: ${gitEncryptedText.id}
    options:
      version: 0.45.0
  shopApplicationGitSync:
    type: harness:ApplicationGitSync
    properties:
      appId: ${shop.id}
      connectorId: ${config.id}
      branch: main
      enabled: true
    options:
      version: 0.45.0
  storefrontInfrastructureDefinition:
    type: harness:InfrastructureDefinition
    properties:
      appId: ${shop.id}
      envId: ${stagingEnvironmentEnvironment.id}
      name: storefront
      cloudProviderType: KUBERNETES_CLUSTER
      deploymentType: KUBERNETES
      kubernetes:
        cloudProviderName: ${stagingKubernetes.name}
        namespace: storefront
        releaseName: storefront-staging
    options:
      version: 0.45.0
  hosts:
    type: harness:SshCredential
    properties:
      name: linux-hosts
      sshAuthentication:
        username: deployer
        port: 22
        sshKeyFile:
          path: /etc/harness/keys/deployer
      usageScopes:
      - environmentFilterType: NON_PRODUCTION_ENVIRONMENTS
    options:
      version: 0.45.0
  settle:
    type: harness:TimeSleep
    properties:
      createDuration: 500ms
      triggers:
        release: '2026.1'
    options:
      version: 0.45.0
  releaseUserGroupPermissions:
    type: harness:UserGroupPermissions
    properties:
      userGroupId: ${releaseUserGroup.id}
      appPermissions:
        deployments:
        - appIds:
          - ${shop.id}
          filters:
          - PRODUCTION_ENVIRONMENTS
          actions:
          - READ
          - EXECUTE_PIPELINE
    options:
      version: 0.45.0
  nightlyYamlConfig:
    type: harness:YamlConfig
    properties:
      appId: ${shop.id}
      path: Setup/Applications/shop/Pipelines/nightly.yaml
      content: |
        harnessApiVersion: '1.0'
        type: PIPELINE
        description: Deploys the day's last build to staging
    options:
      version: 0.45.0
  imageResizer:
    type: harness:service:Ami
    properties:
      appId: ${shop.id}
      name: image-resizer
      variables:
      - name: instance_type
        value: t3.small
        type: TEXT
    options:
      version: 0.45.0
  invoicing:
    type: harness:service:Codedeploy
    properties:
      appId: ${shop.id}
      name: invoicing
      variables:
      - name: bundle_type
        value: zip
        type: TEXT
    options:
      version: 0.45.0
  clusterDiscoveryAgent:
    type: harness:service:DiscoveryAgent
    properties:
      orgIdentifier: ${acme.id}
      projectIdentifier: ${web.id}
      environmentIdentifier: ${stagingEnvironment.id}
      infraIdentifier: cluster
      name: Staging cluster
      configs:
      - kubernetes:
        - namespace: discovery
        datas:
        - observedNamespaces:
          - storefront
          - payments
    options:
      version: 0.45.0
  mirror:
    type: harness:service:DiscoverySetting
    properties:
      orgIdentifier: ${acme.id}
      projectIdentifier: ${web.id}
      imageRegistry:
        server: registry.example.com
        account: discovery
        secrets:
        - mirror-pull
    options:
      version: 0.45.0
  search:
    type: harness:service:Ecs
    properties:
      appId: ${shop.id}
      name: search
      variables:
      - name: task_cpu
        value: '256'
        type: TEXT
    options:
      version: 0.45.0
  catalog:
    type: harness:service:Helm
    properties:
      appId: ${shop.id}
      name: catalog
      variables:
      - name: chart_version
        value: 2.4.0
        type: TEXT
    options:
      version: 0.45.0
  checkoutKubernetes:
    type: harness:service:Kubernetes
    properties:
      appId: ${shop.id}
      name: checkout
      helmVersion: V3
      variables:
      - name: replicas
        value: '3'
        type: TEXT
      - name: payment_key
        value: payment-gateway-key
        type: ENCRYPTED_TEXT
    options:
      version: 0.45.0
  thumbnails:
    type: harness:service:Lambda
    properties:
      appId: ${shop.id}
      name: thumbnails
      variables:
      - name: memory_mb
        value: '512'
        type: TEXT
    options:
      version: 0.45.0
  ledger:
    type: harness:service:Ssh
    properties:
      appId: ${shop.id}
      name: ledger
      artifactType: JAR
      variables:
      - name: heap_size
        value: 2g
        type: TEXT
    options:
      version: 0.45.0
  loyalty:
    type: harness:service:Tanzu
    properties:
      appId: ${shop.id}
      name: loyalty
      variables:
      - name: instances
        value: '2'
        type: TEXT
    options:
      version: 0.45.0
  backOffice:
    type: harness:service:Winrm
    properties:
      appId: ${shop.id}
      name: back-office
      artifactType: IIS
      variables:
      - name: app_pool
        value: BackOffice
        type: TEXT
    options:
      version: 0.45.0
